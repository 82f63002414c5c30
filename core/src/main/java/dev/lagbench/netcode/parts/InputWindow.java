package dev.lagbench.netcode.parts;

import dev.lagbench.game.Controls;
import java.util.Arrays;

/** The newest few inputs. Packets share one array for as long as the player holds the same controls. */
public final class InputWindow {
    private final int size;
    private Controls[] newest = {};
    private int unchanged;
    private int changeBytes;

    public InputWindow(int size) {
        this.size = size;
    }

    @SuppressWarnings("ReferenceEquality") // Equal controls that are another object only cost a copy.
    public void add(Controls controls) {
        int length = newest.length;
        if (length == 0 || newest[length - 1] != controls) {
            unchanged = 0;
        }
        if (unchanged < size) {
            unchanged++;
            int dropped = length == size ? 1 : 0;
            newest = Arrays.copyOfRange(newest, dropped, length + 1);
            newest[length - dropped] = controls;
            changeBytes = 0;
            for (Controls each : newest) {
                changeBytes += each.changeBytes();
            }
        }
    }

    public void clear() {
        newest = new Controls[0];
        changeBytes = 0;
    }

    /** Their size in a packet, where one tick's input takes so many bytes. */
    public int bytes(int inputBytes) {
        return newest.length * inputBytes + changeBytes;
    }

    /** Oldest first. Nobody may change the array. */
    public Controls[] newest() {
        return newest;
    }
}
