package org.smpireplay.platform.calibration;

/** The one-way time of one size. */
record Point(long sizeBytes, double seconds) {
    double wireBytes() {
        return (double) sizeBytes + Line.ENVELOPE_BYTES;
    }
}
