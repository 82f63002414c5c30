/** What happens to a packet between two ends. {@link dev.lagbench.link.Link} puts the parts together. */
@NullMarked
package dev.lagbench.link;

import org.jspecify.annotations.NullMarked;
