#pragma once

#include "core/tensor/layout.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

enum class AxisRole : std::uint8_t { Other, Batch, Time, Depth, Channel, Height, Width };

/// What each axis of a tensor stands for. Every axis but the channels, rows and columns counts items.
class Axes {
public:
    Axes() = default;
    explicit Axes(std::vector<AxisRole> roles) : m_roles(std::move(roles)) {}

    /// With `Layout::None`, the last axes hold the image, with channels where their size suggests it.
    [[nodiscard]] static Axes of(Layout layout, const Shape& shape);
    /// From names such as a contract gives: "time", "channels", "crop_height". Each role goes to its first axis.
    [[nodiscard]] static Axes named(const std::vector<std::string>& names);
    /// As users state them: names with commas between them, or letters such as NCTHW. Rejects what has no image.
    [[nodiscard]] static Axes parse(std::string_view text);
    /// N or B, T, D or Z, C or S, H or Y, and W or X. Any other letter, or a second of one role, only counts items.
    [[nodiscard]] static Axes ofLetters(std::string_view letters);

    [[nodiscard]] int rank() const { return static_cast<int>(m_roles.size()); }
    /// These four give -1 if there is no such axis.
    [[nodiscard]] int find(AxisRole role) const;
    [[nodiscard]] int channel() const { return find(AxisRole::Channel); }
    [[nodiscard]] int row() const { return find(AxisRole::Height); }
    [[nodiscard]] int column() const { return find(AxisRole::Width); }

    [[nodiscard]] bool hasImages() const { return row() >= 0 && column() >= 0; }
    [[nodiscard]] bool countsItems(int axis) const;
    /// The channel axis as code subscripts it, counted from the end; -1 too where there is none.
    [[nodiscard]] int channelFromEnd() const { return channel() < 0 ? -1 : channel() - rank(); }
    [[nodiscard]] MemoryOrder order() const;
    /// `Layout::None` unless the roles spell one.
    [[nodiscard]] Layout layout() const;

    [[nodiscard]] std::span<const AxisRole> roles() const { return m_roles; }
    /// What `named` reads back.
    [[nodiscard]] std::vector<std::string> names() const;
    /// "NCTHW".
    [[nodiscard]] std::string letters() const;
    /// The same with one axis given another role.
    [[nodiscard]] Axes with(int axis, AxisRole role) const;
    /// The order of the axes that puts those that count items first, and leaves the others in their order.
    [[nodiscard]] Shape itemsFirst() const;
    /// Whether the two cut a tensor into the same images, whatever they call the axes that count them.
    [[nodiscard]] bool hasImagesOf(const Axes& other) const;

    bool operator==(const Axes&) const = default;

private:
    std::vector<AxisRole> m_roles;
};

/// A tensor apart from its values: what the code of a fix has to suit.
struct Form {
    Shape shape;
    Axes axes;
    DType dtype = DType::Float32;

    [[nodiscard]] int rank() const { return axes.rank(); }
    /// 1 for a role that no axis has.
    [[nodiscard]] Index sizeOf(AxisRole role) const;
    /// One item of it, as CHW.
    [[nodiscard]] Form item() const;
};

/// A place in a tensor read as images.
struct Position {
    Index item = 0;
    Index channel = 0;
    Index row = 0;
    Index column = 0;
};

[[nodiscard]] Shape indexOf(const Position& position, const Shape& shape, const Axes& axes);
[[nodiscard]] Position positionOf(const Shape& index, const Shape& shape, const Axes& axes);

} // namespace ti
