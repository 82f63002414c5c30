package dev.lagbench.reports.html;

import java.util.List;

/** Cards of horizontal bars. */
public final class BarCharts {
    private BarCharts() {}

    /** Takes the share of the card's width that it fills. */
    public static PageData bar(String name, double share, String text) {
        return new PageData()
                .with("name", name)
                .with("share", share)
                .with("text", text)
                .with("overlaps", false);
    }

    public static PageData card(String name, String headline, String detail, List<PageData> bars) {
        return new PageData()
                .with("name", name)
                .with("headline", headline)
                .with("detail", detail)
                .with("bars", bars);
    }

    /** The cards side by side, as one block, or none if there are no cards. */
    public static List<PageData> of(List<PageData> cards) {
        return cards.isEmpty() ? List.of() : List.of(PageData.block("bars").with("cards", cards));
    }
}
