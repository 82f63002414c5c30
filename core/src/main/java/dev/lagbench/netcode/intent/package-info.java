/** Act now and wait for a verdict: a refusal or a timeout rolls the action back. */
@NullMarked
package dev.lagbench.netcode.intent;

import org.jspecify.annotations.NullMarked;
