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
        /// Words may be elided. Numbers may not, because a truncated number reads as another number.
        bool isWords = false;
        QString secondLine; ///< It is drawn only if `hasSecondLine` is set.
    };
    struct Section {
        QString title;
        Tone tone = Tone::Neutral;
        Index first = 0;
    };

    Index count = 0;
    double aspect = 1; ///< Width over height.
    /// This runs on a worker thread, and returns an image that fits the box, or a null image if there is nothing to
    /// draw. If it throws, the previous images stay.
    std::function<QImage(Index tile, QSize box)> draw;
    std::function<Caption(Index tile)> caption;
    std::vector<Section> sections; ///< If there are any, the first starts at 0.
    /// Set this if drawing opens a file or counts values, so that it does not delay other images.
    bool slow = false;
    bool hasSecondLine = false;
    /// A grid scrolls rather than make its tiles narrower than this many units. An image can be recognized at the usual
    /// width, and its caption holds a mean and a std.
    int smallest = 13;
};

} // namespace ti::ui
