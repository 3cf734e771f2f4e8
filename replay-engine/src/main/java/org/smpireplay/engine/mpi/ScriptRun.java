package org.smpireplay.engine.mpi;

import java.util.ArrayDeque;
import org.smpireplay.engine.collective.script.Script;
import org.smpireplay.engine.mpi.Protocol.Mode;
import org.smpireplay.engine.network.Pricing;
import org.smpireplay.engine.settings.CostKind;
import org.smpireplay.trace.Event;

/**
 * Runs one rank's {@link Script} behind an ordinary request, so that a blocking collective is a start and a wait. An
 * instance is reused for one collective after another.
 */
final class ScriptRun extends Coroutine {
    final Script script;

    private final OpenPosts sends = new OpenPosts();
    private final OpenPosts receives = new OpenPosts();
    private final OpenPosts backgroundReceives = new OpenPosts();
    private Rank rank;
    private Request request = Request.alreadyDone();
    private long line;
    private int context;
    private int tag;
    private Pricing pricing = Pricing.PLAIN;
    private boolean anchored;
    private double startTime;
    /** Whether a new round can start only while the rank is in MPI, and whether one is due. */
    private boolean needsRank;

    private boolean roundEnded;
    /** The requests of the scripts that this one has forked and not yet joined. */
    private final ArrayDeque<Request> forks = new ArrayDeque<>(0);

    private boolean isFork;

    ScriptRun(World world, Rank rank) {
        this(world, rank, new Script(world.collectives.pricing.chargesLocalWork()));
    }

    private ScriptRun(World world, Rank rank, Script script) {
        super(world);
        this.script = script;
        this.rank = rank;
    }

    /** Starts the steps that are in the script, after a pause, and returns the request that completes with them. */
    Request start(Rank rank, Event call, int context, int tag, double pauseSeconds) {
        Request started = new Request();
        this.rank = rank;
        this.order = rank.order();
        this.line = rank.line();
        this.context = context;
        this.tag = tag;
        this.request = started;
        this.pricing = world.collectives.pricing.of(call, rank.number);
        this.anchored = world.collectives.pricing.isAnchored(call);
        this.startTime = kernel.now();
        this.needsRank = !call.isBlocking() && !rank.host.outside().backgroundProgress();
        this.roundEnded = false;
        Observer observer = world.cluster.observer;
        if (observer != null) {
            track = observer.collective(rank.number);
        }
        pause(pauseSeconds);
        resume();
        return started;
    }

    @Override
    boolean step() {
        if (roundEnded) {
            awaitProgress();
            return true;
        }
        Script.Step step = script.next();
        roundEnded = needsRank && waits(step);
        return take(step);
    }

    private void awaitProgress() {
        roundEnded = false;
        Request progress = new Request();
        rank.whenInMpi(progress::complete);
        await(progress);
    }

    private void exchange() {
        // Open MPI's blocking exchanges post the receive first, and its non-blocking schedules the send.
        boolean receiveFirst = rank.host.outside().handshake() && !needsRank;
        Receive receive = new Receive(rank, line, context, script.source(), tag);
        if (receiveFirst) {
            world.messages.post(receive);
        }
        Send send = newSend();
        double seconds = world.messages.prepare(send, Mode.STANDARD, false);
        if (seconds == 0) {
            finishExchange(send, receive, receiveFirst);
        } else {
            pause(seconds);
            then(() -> finishExchange(send, receive, receiveFirst));
        }
    }

    private void finishExchange(Send send, Receive receive, boolean receiveIsPosted) {
        world.messages.post(send);
        if (!receiveIsPosted) {
            world.messages.post(receive);
        }
        sends.awaitAll(this);
        await(send);
        receives.awaitAll(this);
        await(receive);
        backgroundReceives.awaitAll(this);
    }

    private boolean take(Script.Step step) {
        switch (step) {
            case EXCHANGE -> exchange();
            case SEND -> send(newSend(), Mode.STANDARD, true, 0);
            case SYNCHRONOUS_SEND -> send(newSend(), Mode.SYNCHRONOUS, true, 0);
            case RECEIVE -> await(postReceive());
            case START_SEND -> {
                Send send = newSend();
                sends.add(send);
                send(send, Mode.STANDARD, false, 0);
            }
            case START_RECEIVE -> receives.add(postReceive());
            case START_BACKGROUND_RECEIVE -> backgroundReceives.add(postReceive());
            case WAIT_ALL -> awaitAll();
            case WAIT_OLDEST_SEND -> sends.awaitOldest(this);
            case WAIT_OLDEST_RECEIVE -> receives.awaitOldest(this);
            case COPY -> copy();
            case REDUCE -> work(world.collectives.pricing.reduceBytesPerSecond);
            case FORK -> fork();
            case JOIN -> {
                while (!forks.isEmpty()) {
                    await(forks.remove());
                }
            }
            case END -> {
                return finish();
            }
        }
        return true;
    }

    private void fork() {
        ScriptRun side = new ScriptRun(world, rank, script.forked());
        side.isFork = true;
        side.order = order;
        side.line = line;
        side.context = context;
        // Collectives count up from 0, which leaves the tags below ANY for their lanes.
        side.tag = Event.ANY - 1 - (tag % (Integer.MAX_VALUE / Script.LANES) * Script.LANES + script.peer());
        side.pricing = pricing;
        side.needsRank = needsRank;
        side.request = new Request();
        forks.add(side.request);
        Observer observer = world.cluster.observer;
        if (observer != null) {
            side.track = observer.collective(rank.number);
            side.track.released();
        }
        side.resume();
    }

    private static boolean waits(Script.Step step) {
        return switch (step) {
            case SEND, SYNCHRONOUS_SEND, RECEIVE, EXCHANGE, JOIN, WAIT_ALL, WAIT_OLDEST_SEND, WAIT_OLDEST_RECEIVE ->
                true;
            default -> false;
        };
    }

    private void copy() {
        double seconds = script.blocks() * world.collectives.pricing.blockSeconds * pricing.insideNode();
        if (seconds == 0) {
            work(world.collectives.pricing.copyBytesPerSecond);
        } else {
            pause(seconds);
            then(() -> work(world.collectives.pricing.copyBytesPerSecond));
        }
    }

    private void work(double bytesPerSecond) {
        if (Double.isFinite(bytesPerSecond)) {
            Request done = new Request();
            world.cluster.network.work(rank.endpoint, script.bytes(), bytesPerSecond, pricing, () -> {
                if (track != null) {
                    track.worked(CostKind.OVERHEAD);
                }
                done.complete();
            });
            await(done);
        }
    }

    private boolean finish() {
        if (!sends.isEmpty() || !receives.isEmpty() || !backgroundReceives.isEmpty()) {
            awaitAll();
            return true;
        }
        if (!isFork) {
            world.collectives.ended(this, kernel.now() - startTime, anchored);
        }
        request.complete();
        return false;
    }

    private Send newSend() {
        Send send = new Send(rank, line, context, script.peer(), tag, script.bytes());
        send.pricing = pricing;
        return send;
    }

    private Receive postReceive() {
        Receive receive = new Receive(rank, line, context, script.peer(), tag);
        world.messages.post(receive);
        return receive;
    }

    private void awaitAll() {
        sends.awaitAll(this);
        receives.awaitAll(this);
        backgroundReceives.awaitAll(this);
    }
}
