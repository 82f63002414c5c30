/** What happens to a packet between a player and the server. */
@NullMarked
package dev.lagbench.link;

import org.jspecify.annotations.NullMarked;
