package dev.lagbench.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Matches names whatever their letter case and separators, and suggests the nearest to one that is unknown. */
public final class Names {
    private static final int LONGEST_COMPARED = 64;
    private static final int MOST_LISTED = 24;

    private Names() {}

    /** The form in which {@code late_ticks}, {@code late-ticks} and {@code lateTicks} are equal. */
    public static String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c != '_' && c != '-' && !Character.isWhitespace(c) && !Character.isSpaceChar(c)) {
                folded.append(Character.toLowerCase(c));
            }
        }
        return folded.toString();
    }

    public static Optional<String> find(String name, Collection<String> known) {
        String folded = fold(name);
        for (String candidate : known) {
            if (fold(candidate).equals(folded)) {
                return Optional.of(candidate);
            }
        }
        return Optional.empty();
    }

    /** The value under a name, however it is spelled. */
    public static <T> Optional<T> lookUp(String name, Map<String, T> known) {
        return find(name, known.keySet()).flatMap(key -> Optional.ofNullable(known.get(key)));
    }

    /** A message for a name that is not among the known ones, such as "unknown key 'los'; did you mean 'loss'?". */
    public static String unknown(String what, String name, Collection<String> known) {
        String start = "unknown " + what + " '" + name + "'";
        if (known.isEmpty()) {
            return start + "; there are none here";
        }
        String listed = known.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                + (known.size() > MOST_LISTED ? ", ..." : "");
        return start
                + nearest(name, known)
                        .map(near -> "; did you mean '" + near + "'?")
                        .orElse(".") + " Allowed: " + listed;
    }

    public static Optional<String> nearest(String name, Collection<String> known) {
        String folded = fold(name);
        if (folded.length() > LONGEST_COMPARED) {
            return Optional.empty();
        }
        return known.stream()
                .filter(candidate -> distance(folded, fold(candidate)) <= Math.max(2, folded.length() / 3)
                        || (folded.length() > 2 && fold(candidate).contains(folded)))
                .min(Comparator.comparingInt(candidate -> distance(folded, fold(candidate))));
    }

    /** Edits from one word to the other, where swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
