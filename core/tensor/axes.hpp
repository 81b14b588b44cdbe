#pragma once

#include "core/tensor/layout.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

enum class AxisRole : std::uint8_t { Other, Batch, Time, Depth, Channel, Height, Width };

/// The role of each axis of a tensor. Every axis other than channel, height and width is an item axis: it counts items
/// (images), as a batch or time axis does.
class Axes {
public:
    Axes() = default;
    explicit Axes(std::vector<AxisRole> roles) : m_roles(std::move(roles)) {}

    /// With `Layout::None`, the last axes are taken as the image, with a channel axis if a size suggests one.
    [[nodiscard]] static Axes of(Layout layout, const Shape& shape);
    /// Reads axis names as a contract gives them: "time", "channels", "crop_height". Each role goes to the first axis
    /// that names it.
    [[nodiscard]] static Axes named(const std::vector<std::string>& names);
    /// Parses the user's text: comma-separated names, or letters such as NCTHW. Rejects axes without a height and a
    /// width.
    [[nodiscard]] static Axes parse(std::string_view text);
    /// Reads the letters N or B, T, D or Z, C or S, H or Y, and W or X. An unknown letter or a repeated role gets
    /// `AxisRole::Other`.
    [[nodiscard]] static Axes ofLetters(std::string_view letters);

    [[nodiscard]] int rank() const { return static_cast<int>(m_roles.size()); }
    /// These four give -1 if there is no such axis.
    [[nodiscard]] int find(AxisRole role) const;
    [[nodiscard]] int channel() const { return find(AxisRole::Channel); }
    [[nodiscard]] int row() const { return find(AxisRole::Height); }
    [[nodiscard]] int column() const { return find(AxisRole::Width); }

    [[nodiscard]] bool hasImages() const { return row() >= 0 && column() >= 0; }
    [[nodiscard]] bool countsItems(int axis) const;
    /// The channel axis as a negative index, as generated code writes it. This is also -1 if there is no channel axis.
    [[nodiscard]] int channelFromEnd() const { return channel() < 0 ? -1 : channel() - rank(); }
    [[nodiscard]] MemoryOrder order() const;
    /// The named layout that the roles match, or `Layout::None`.
    [[nodiscard]] Layout layout() const;

    [[nodiscard]] std::span<const AxisRole> roles() const { return m_roles; }
    /// The names of the axes, in a form that `named` accepts.
    [[nodiscard]] std::vector<std::string> names() const;
    /// One letter for each axis, such as "NCTHW".
    [[nodiscard]] std::string letters() const;
    /// A copy in which one axis has another role.
    [[nodiscard]] Axes with(int axis, AxisRole role) const;
    /// The permutation that moves the item axes to the front, and otherwise keeps the order of the axes.
    [[nodiscard]] Shape itemsFirst() const;
    /// Whether both split a tensor into the same images, whatever roles they give to the item axes.
    [[nodiscard]] bool hasImagesOf(const Axes& other) const;

    bool operator==(const Axes&) const = default;

private:
    std::vector<AxisRole> m_roles;
};

/// A tensor's shape, axes and dtype, without its values. The code of a fix is generated to suit them.
struct Form {
    Shape shape;
    Axes axes;
    DType dtype = DType::Float32;

    [[nodiscard]] int rank() const { return axes.rank(); }
    /// The size of the axis with this role, or 1 if there is no such axis.
    [[nodiscard]] Index sizeOf(AxisRole role) const;
    /// The form of a single item, as CHW.
    [[nodiscard]] Form item() const;
};

/// The position of an element in a tensor that is viewed as images.
struct Position {
    Index item = 0;
    Index channel = 0;
    Index row = 0;
    Index column = 0;
};

[[nodiscard]] Shape indexOf(const Position& position, const Shape& shape, const Axes& axes);
[[nodiscard]] Position positionOf(const Shape& index, const Shape& shape, const Axes& axes);

} // namespace ti
