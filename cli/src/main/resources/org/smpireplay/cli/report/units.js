"use strict";
// Numbers with units, for every page.

/** The unit that suits times up to so many seconds. */
function timeUnit(seconds) {
  const units = [["s", 1], ["ms", 1e-3], ["µs", 1e-6], ["ns", 1e-9]];
  const [name, size] = units.find(([, size]) => seconds >= size) ?? units.at(-1);
  return { name, size };
}

function formatTime(seconds, digits = 4) {
  const unit = timeUnit(seconds);
  return `${+(seconds / unit.size).toPrecision(digits)} ${unit.name}`;
}

function formatBytes(bytes) {
  const power = Math.max(0, Math.floor(Math.log2(bytes) / 10));
  return `${+(bytes / 1024 ** power).toPrecision(4)} ${["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power]}`;
}
