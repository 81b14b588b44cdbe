#include "core/tensor/axes.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <algorithm>
#include <array>

namespace ti {
namespace {

using enum AxisRole;

constexpr std::array<std::pair<std::string_view, AxisRole>, 6> kRoleNames{{
    {"channel", Channel},
    {"height", Height},
    {"width", Width},
    {"batch", Batch},
    {"time", Time},
    {"depth", Depth},
}};

/// Both strings are in the order of `AxisRole`.
constexpr std::string_view kRoleLetters = "*NTDCHW";
constexpr std::string_view kAlternativeRoleLetters = "*BTZSYX";

/// Accepts a prefix, as in "crop_height", because a second image of another size needs axis names of its own.
bool namesRole(const std::string& name, std::string_view role) {
    const std::string word(role);
    return name == word || name == word + "s" || name.ends_with("_" + word);
}

std::vector<AxisRole> rolesOfImage(Layout layout, const Shape& shape) {
    const Index rank = std::ssize(shape);
    const bool guess = layout == Layout::None && rank >= 3;
    if (isChannelsLast(layout) || (guess && isChannelLike(shape[rank - 1])))
        return {Height, Width, Channel};
    if (isChannelsFirst(layout) || (guess && isChannelLike(shape[rank - 3])))
        return {Channel, Height, Width};
    if (rank >= 2)
        return {Height, Width};
    return std::vector<AxisRole>(rank, Width);
}

} // namespace

Axes Axes::of(Layout layout, const Shape& shape) {
    std::vector<AxisRole> roles = rolesOfImage(layout, shape);
    roles.insert(roles.begin(), shape.size() - roles.size(), isBatched(layout) ? Batch : Other);
    return Axes(std::move(roles));
}

Axes Axes::named(const std::vector<std::string>& names) {
    std::vector<AxisRole> roles(names.size(), Other);
    for (const auto& known : kRoleNames) {
        const auto found =
            std::ranges::find_if(names, [&](const std::string& name) { return namesRole(name, known.first); });
        if (found != names.end())
            roles[found - names.begin()] = known.second;
    }
    return Axes(std::move(roles));
}

Axes Axes::parse(std::string_view text) {
    const std::vector<std::string> names = split(lowered(text), ", ");
    Axes axes = names.size() == 1 ? ofLetters(names[0]) : named(names);
    if (!axes.hasImages())
        reject("the axes '{}' need a height and a width, as in batch,time,channel,height,width or NTCHW",
               printable(text));
    return axes;
}

Axes Axes::ofLetters(std::string_view letters) {
    std::vector<AxisRole> roles(letters.size(), Other);
    // The search runs from the end, because in a TIFF the colour axis (S) comes after any C axis.
    for (std::size_t axis = letters.size(); axis-- > 0;) {
        const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letters[axis])));
        const std::size_t role = std::min(kRoleLetters.find(letter), kAlternativeRoleLetters.find(letter));
        if (role != std::string_view::npos && std::ranges::count(roles, static_cast<AxisRole>(role)) == 0)
            roles[axis] = static_cast<AxisRole>(role);
    }
    return Axes(std::move(roles));
}

std::vector<std::string> Axes::names() const {
    std::vector<std::string> names;
    for (const AxisRole role : m_roles) {
        const auto known = std::ranges::find(kRoleNames, role, &std::pair<std::string_view, AxisRole>::second);
        names.emplace_back(known == kRoleNames.end() ? "other" : known->first);
    }
    return names;
}

std::string Axes::letters() const {
    std::string letters;
    for (const AxisRole role : m_roles)
        letters += kRoleLetters[static_cast<std::size_t>(role)];
    return letters;
}

Axes Axes::with(int axis, AxisRole role) const {
    Axes changed = *this;
    changed.m_roles[axis] = role;
    return changed;
}

Shape Axes::itemsFirst() const {
    Shape order = countingUp(rank());
    std::ranges::stable_partition(order, [this](Index axis) { return countsItems(static_cast<int>(axis)); });
    return order;
}

bool Axes::hasImagesOf(const Axes& other) const {
    return rank() == other.rank() && channel() == other.channel() && row() == other.row() && column() == other.column();
}

int Axes::find(AxisRole role) const {
    const auto found = std::ranges::find(m_roles, role);
    return found == m_roles.end() ? -1 : static_cast<int>(found - m_roles.begin());
}

bool Axes::countsItems(int axis) const {
    return m_roles[axis] != Channel && m_roles[axis] != Height && m_roles[axis] != Width;
}

MemoryOrder Axes::order() const {
    return channel() > row() ? MemoryOrder::Interleaved : MemoryOrder::Planar;
}

Layout Axes::layout() const {
    if (!hasImages() || column() != row() + 1)
        return Layout::None;
    if (rank() == 2)
        return Layout::HW;
    const int first = rank() - 3;
    const bool planar = channel() == first && row() == first + 1;
    const bool interleaved = row() == first && channel() == first + 2;
    return rank() <= 4 && (planar || interleaved) ? layoutOf(order(), rank() == 4) : Layout::None;
}

Index Form::sizeOf(AxisRole role) const {
    const int axis = axes.find(role);
    return axis < 0 ? 1 : shape[axis];
}

Form Form::item() const {
    return {{sizeOf(Channel), sizeOf(Height), sizeOf(Width)}, Axes({Channel, Height, Width}), dtype};
}

Shape indexOf(const Position& position, const Shape& shape, const Axes& axes) {
    Shape index(shape.size());
    Index item = position.item;
    for (int axis = axes.rank() - 1; axis >= 0; --axis) {
        if (axes.countsItems(axis)) {
            index[axis] = item % shape[axis];
            item /= shape[axis];
        }
    }
    for (const auto& [axis, value] : {std::pair{axes.channel(), position.channel}, std::pair{axes.row(), position.row},
                                      std::pair{axes.column(), position.column}})
        if (axis >= 0)
            index[axis] = value;
    return index;
}

Position positionOf(const Shape& index, const Shape& shape, const Axes& axes) {
    const auto along = [&](int axis) { return axis >= 0 ? index[axis] : 0; };
    Index item = 0;
    for (int axis = 0; axis < axes.rank(); ++axis)
        if (axes.countsItems(axis))
            item = item * shape[axis] + index[axis];
    return {item, along(axes.channel()), along(axes.row()), along(axes.column())};
}

} // namespace ti
