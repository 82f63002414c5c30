/** Linux netem's option grammar, loss chains and slots. */
@NullMarked
package dev.lagbench.link.netem;

import org.jspecify.annotations.NullMarked;
