package dev.lagbench.settings;

/** One thing wrong with the input, and where. */
public record Problem(Origin origin, String message) {}
