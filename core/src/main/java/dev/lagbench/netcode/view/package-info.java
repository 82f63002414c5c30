/** What a client draws of other players, and how a server goes back to that. The three server models share it. */
@NullMarked
package dev.lagbench.netcode.view;

import org.jspecify.annotations.NullMarked;
