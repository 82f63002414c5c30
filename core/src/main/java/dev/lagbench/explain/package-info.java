/** Records a run that is played again, and tells why each timeout, rollback and correction happened. */
@NullMarked
package dev.lagbench.explain;

import org.jspecify.annotations.NullMarked;
