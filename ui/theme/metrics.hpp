#pragma once

namespace ti::ui {

/// Every margin and gap is a multiple of this, or half of it.
constexpr int kUnit = 8;
constexpr int kMargin = 2 * kUnit;
constexpr int kRadius = 6;
constexpr int kControlHeight = 28;
constexpr int kBarHeight = kControlHeight + 2 * kUnit;
constexpr int kMarkSide = 14;
constexpr int kFocusWidth = 2;
constexpr int kScrollBarWidth = 10;

/// The three font sizes, in pixels.
constexpr int kSmallFontSize = 12;
constexpr int kBodyFontSize = 13;
constexpr int kTitleFontSize = 17;

constexpr int kFilesWidth = 25 * kUnit;
/// This is wide enough for the longest line of a colour image's report block.
constexpr int kColumnWidth = 49 * kUnit;
constexpr int kNarrowestColumn = 36 * kUnit;
constexpr int kHistogramHeight = 13 * kUnit;

} // namespace ti::ui
