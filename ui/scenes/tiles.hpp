#pragma once

#include "ui/scenes/tone.hpp"

#include <QImage>

namespace ti::ui {

/// Any number of captioned images. Only those on screen are ever asked for.
struct Tiles {
    struct Caption {
        QString name;
        QString text;
        Tone tone = Tone::Neutral; ///< A suspect or faulty tile is outlined too.
        bool isWords = false;      ///< The text may be cut short, which would turn a number into another.
        QString figures;           ///< A second line, in a strip that `hasFigures`.
    };
    struct Section {
        QString title;
        Tone tone = Tone::Neutral;
        Index first = 0;
    };

    Index count = 0;
    double aspect = 1; ///< Width over height.
    /// Runs on a worker, and gives at most the box's size; null if there is nothing to draw. Throwing keeps the last
    /// images.
    std::function<QImage(Index tile, QSize box)> draw;
    std::function<Caption(Index tile)> caption;
    std::vector<Section> sections; ///< If there are any, the first starts at 0.
    bool slow = false;             ///< Drawing opens a file or counts values, and must not hold up other images.
    bool hasFigures = false;
};

} // namespace ti::ui
