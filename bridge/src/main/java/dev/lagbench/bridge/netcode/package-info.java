/** Netcode in another process: each end's events go to the child, and what it does comes back as acts. */
@NullMarked
package dev.lagbench.bridge.netcode;

import org.jspecify.annotations.NullMarked;
