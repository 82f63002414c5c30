/** Both ends run the same tick: the client stays ahead, and compares each snapshot with that tick's prediction. */
@NullMarked
package dev.lagbench.netcode.tick;

import org.jspecify.annotations.NullMarked;
