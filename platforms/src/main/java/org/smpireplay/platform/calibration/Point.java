package org.smpireplay.platform.calibration;

import static org.smpireplay.platform.format.PlatformDocument.ENVELOPE_BYTES;

/** The one-way time of one size. */
record Point(long sizeBytes, double seconds) {
    double wireBytes() {
        return (double) sizeBytes + ENVELOPE_BYTES;
    }
}
