package dev.lagbench.scenarios.load;

import dev.lagbench.settings.Block;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sets aside the keys, at any depth, that belong to another model or game than the chosen one. */
record VariantKeyFilter<T>(
        VariantBlock<T> variants,
        T writtenFor,
        T chosen,
        Function<T, Block> blocks,
        Consumer<InapplicableEntry> setAside) {
    List<Tree.Entry> keep(List<String> parents, List<Tree.Entry> entries) {
        List<Tree.Entry> kept = new ArrayList<>();
        for (Tree.Entry entry : entries) {
            List<String> path =
                    Stream.concat(parents.stream(), Stream.of(entry.key())).toList();
            Optional<T> owner = otherOwner(path);
            if (owner.isPresent()) {
                setAside.accept(new InapplicableEntry(
                        variants.key() + "." + String.join(".", path),
                        false,
                        entry.origin(),
                        message(path, owner.get())));
            } else if (entry.value() instanceof Tree.Keys inner
                    && setting(chosen, path)
                            .filter(found -> found.type() instanceof Block)
                            .isPresent()) {
                kept.add(new Tree.Entry(
                        entry.key(), entry.origin(), new Tree.Keys(keep(path, inner.entries()), inner.origin())));
            } else {
                kept.add(entry);
            }
        }
        return kept;
    }

    private String message(List<String> path, T owner) {
        return "'%s' is a key of the %s '%s', but this scenario's is '%s'. Remove it, or set %s.%s to %s"
                .formatted(
                        String.join(".", path),
                        variants.choice().what(),
                        variants.nameOf(owner),
                        variants.nameOf(chosen),
                        variants.key(),
                        variants.selector(),
                        variants.nameOf(owner));
    }

    private Optional<T> otherOwner(List<String> path) {
        Optional<String> meaning = setting(chosen, path).map(Setting::help);
        Optional<String> meant = setting(writtenFor, path).map(Setting::help);
        if (meant.isPresent()) {
            return meant.equals(meaning) ? Optional.empty() : Optional.of(writtenFor);
        }
        return variants.choice().options().values().stream()
                .filter(variant -> meaning.isEmpty() && setting(variant, path).isPresent())
                .findFirst();
    }

    private Optional<Setting<?>> setting(T variant, List<String> path) {
        Optional<Setting<?>> found = blocks.apply(variant).setting(path.get(0));
        for (String key : path.subList(1, path.size())) {
            found = found.flatMap(
                    parent -> parent.type() instanceof Block block ? block.setting(key) : Optional.empty());
        }
        return found;
    }
}
