#pragma once

#include "core/base/index.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace ti {

/// What the four numbers of a box are: two corners, a corner and a size, or the centre and a size.
enum class BoxForm : std::uint8_t { Xyxy, Xywh, Cxcywh };

inline constexpr std::array kBoxForms{BoxForm::Xyxy, BoxForm::Xywh, BoxForm::Cxcywh};

[[nodiscard]] std::string_view nameOf(BoxForm form);
[[nodiscard]] BoxForm parseBoxForm(std::string_view name);

struct BoxFormat {
    BoxForm form = BoxForm::Xyxy;
    bool normalized = false; ///< From 0 to 1 across the image, and not in pixels.

    /// "xyxy in pixels", "cxcywh from 0 to 1".
    [[nodiscard]] std::string title() const;
    bool operator==(const BoxFormat&) const = default;
};

/// Reads "xywh" or "cxcywh,normalized".
[[nodiscard]] BoxFormat parseBoxFormat(std::string_view text);

/// Every format, in the order in which they are offered.
inline constexpr std::array kBoxFormats{BoxFormat{BoxForm::Xyxy},       BoxFormat{BoxForm::Xywh},
                                        BoxFormat{BoxForm::Cxcywh},     BoxFormat{BoxForm::Xyxy, true},
                                        BoxFormat{BoxForm::Xywh, true}, BoxFormat{BoxForm::Cxcywh, true}};

using BoxNumbers = std::array<double, 4>;

/// An image's size in pixels.
struct Sides {
    double width = 1;
    double height = 1;

    bool operator==(const Sides&) const = default;
};

/// A box in pixels. Its corners are crossed if its width or height is negative.
struct Corners {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    [[nodiscard]] static Corners of(const BoxNumbers& numbers, BoxFormat format, Sides image);
    [[nodiscard]] BoxNumbers numbers(BoxFormat format, Sides image) const;

    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] bool isCrossed() const { return width() < 0 || height() < 0; }
    [[nodiscard]] bool isEmpty() const { return !isCrossed() && (width() == 0 || height() == 0); }
    [[nodiscard]] Corners uncrossed() const;
    /// Whether the box extends beyond the image by more than a rounding error.
    [[nodiscard]] bool leaves(Sides image) const;
};

/// Whether a row is only padding in a table of boxes: four zeros, or four times the same negative number.
[[nodiscard]] bool isPaddingBox(const BoxNumbers& numbers);

/// The part of a box that lies in an image. It is empty or crossed if there is none.
[[nodiscard]] Corners clippedTo(Sides image, const Corners& box);

} // namespace ti
