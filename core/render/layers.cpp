#include "core/render/layers.hpp"

#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"

namespace ti {
namespace {

void addBoxFigures(Layers& layers, const BoxSet& set, Index item, Index setNumber, const ClassNames* names) {
    for (Index box = 0; box < std::ssize(set.images[item].boxes); ++box) {
        const bool hasClass = box < std::ssize(set.classes[item]);
        addBox(layers, set.cornersOf(item, box), objectColour(hasClass ? set.classes[item][box] : setNumber),
               hasClass ? classTitle(set.classes[item][box], names) : "");
    }
}

void addKeypointFigures(Layers& layers, const KeypointSet& set, Index item) {
    constexpr std::array<std::pair<Index, Index>, 16> kCocoLimbs{{{0, 1},
                                                                  {0, 2},
                                                                  {1, 3},
                                                                  {2, 4},
                                                                  {5, 6},
                                                                  {5, 7},
                                                                  {7, 9},
                                                                  {6, 8},
                                                                  {8, 10},
                                                                  {5, 11},
                                                                  {6, 12},
                                                                  {11, 12},
                                                                  {11, 13},
                                                                  {13, 15},
                                                                  {12, 14},
                                                                  {14, 16}}};
    const bool isPerson = set.perObject == kCocoKeypoints;
    std::map<std::pair<Index, Index>, const Keypoint*> byNumber;
    for (const Keypoint& point : isPerson ? std::span(set.points[item]) : std::span<const Keypoint>())
        byNumber[{point.object, point.number}] = &point;
    for (const auto& [key, from] : byNumber)
        for (const auto& [start, end] : kCocoLimbs)
            if (const auto to = byNumber.find({key.first, end}); start == key.second && to != byNumber.end())
                layers.figures.push_back(
                    {Figure::Type::Line, {from->x, from->y, to->second->x, to->second->y}, colourOf(255, 255, 255)});
    // A person's left and right get a colour each, so that a flip which did not swap them shows.
    for (const Keypoint& point : set.points[item])
        layers.figures.push_back({Figure::Type::Point,
                                  {point.x, point.y, point.x, point.y},
                                  objectColour(isPerson ? point.number % 2 : point.number)});
}

void addMasks(Layers& layers, const MaskSet& masks, const Inspection& inspection, Index item) {
    layers.overlay = Rendition{masks.idsToDraw(item), Rendition::Kind::Labels, {0}};
    if (const Rect area = inspection.annotations->areaUnder(masks, item, layers.image.view.bounds());
        area != layers.image.view.bounds())
        layers.overlaid = area;
    if (masks.type() != MaskSet::Type::Instances)
        return;
    const Index planes = masks.planesOf(item).channels();
    const bool hasClasses = !masks.classes.empty() && planes <= std::ssize(masks.classes[item]);
    const ClassNames* names = inspection.annotations->classNames.get();
    for (Index plane = 0; plane < planes; ++plane)
        layers.instances.push_back(
            fmt::format("{}#{}", hasClasses ? classTitle(masks.classes[item][plane], names) + " " : "", plane));
    // A mask gets the class colour of its box. Without boxes, each instance keeps its own colour so that it stands
    // apart.
    if (hasClasses && !inspection.annotations->boxes.empty()) {
        layers.overlay->palette = {labelColour(0)};
        std::ranges::transform(masks.classes[item], std::back_inserter(layers.overlay->palette), objectColour);
    }
}

/// The layer that holds ids; null if there is none.
const Rendition* idsIn(const Layers& layers) {
    const Rendition& top = layers.overlay ? *layers.overlay : layers.image;
    return top.kind == Rendition::Kind::Labels ? &top : nullptr;
}

std::optional<Index> idAt(const Rendition& ids, Index x, Index y) {
    const double value = ids.view.at(ids.channels[0], y, x);
    return std::abs(value) < kLargestId ? std::optional(std::llround(value)) : std::nullopt;
}

/// The title of a class or an instance; empty for the background between instances.
std::string titleOfId(const Layers& layers, Index id, const ClassNames* names) {
    if (layers.instances.empty())
        return classTitle(id, names);
    return id >= 1 && id <= std::ssize(layers.instances) ? layers.instances[id - 1] : "";
}

} // namespace

Colour objectColour(Index id) {
    return labelColour(id < 0 ? id : id + 1);
}

void addBox(Layers& layers, const Corners& box, Colour colour, const std::string& label) {
    const Corners area = box.uncrossed();
    layers.figures.push_back({Figure::Type::Box, area, colour, label});
    if (box.isCrossed()) { // An inverted box would look like any other, so it is struck through.
        layers.figures.push_back({Figure::Type::Line, area, kTooHighColour});
        layers.figures.push_back({Figure::Type::Line, {area.right, area.top, area.left, area.bottom}, kTooHighColour});
    }
}

Layers annotated(Rendition image, const Inspection& inspection, Index item) {
    const Annotations& annotations = *inspection.annotations;
    Layers layers{std::move(image)};
    if (const auto masks = std::ranges::find_if(annotations.masks, &MaskSet::isDrawn); masks != annotations.masks.end())
        addMasks(layers, *masks, inspection, item);
    if (annotations.frames.empty())
        return layers;
    for (Index set = 0; set < std::ssize(annotations.boxes); ++set)
        addBoxFigures(layers, annotations.boxes[set], item, set, annotations.classNames.get());
    for (const KeypointSet& set : annotations.keypoints)
        addKeypointFigures(layers, set, item);
    return layers;
}

std::vector<LegendEntry> legendOf(const Layers& layers, const ClassNames* names) {
    constexpr Index kSide = 96;
    const Rendition* ids = idsIn(layers);
    if (ids == nullptr)
        return {};
    const Index across = std::min(ids->view.width(), kSide);
    const Index down = std::min(ids->view.height(), kSide);
    std::map<Index, double> shares;
    for (Index cell = 0; cell < across * down; ++cell)
        if (const std::optional<Index> id = idAt(*ids, spread(cell % across, across, ids->view.width()),
                                                 spread(cell / across, down, ids->view.height())))
            shares[*id] += 1 / static_cast<double>(across * down);
    std::vector<LegendEntry> legend;
    for (const auto& [id, share] : shares)
        if (std::string title = titleOfId(layers, id, names); !title.empty() && (id != 0 || !layers.overlay))
            legend.push_back({std::move(title), ids->palette.empty() ? labelColour(id) : ids->palette[id], share});
    std::ranges::stable_sort(legend, std::greater(), &LegendEntry::share);
    return legend;
}

std::string classesAt(const Layers& layers, Index x, Index y, const ClassNames* names) {
    std::vector<std::string> parts;
    const Rect area = layers.overlaid.value_or(layers.image.view.bounds());
    if (const Rendition* ids = idsIn(layers); ids != nullptr && area.contains(x, y))
        if (const std::optional<Index> id =
                idAt(*ids, spread(x, area.width, ids->view.width()), spread(y, area.height, ids->view.height())))
            if (const std::string title = titleOfId(layers, *id, names); !title.empty())
                parts.push_back((layers.instances.empty() ? "class " : "instance ") + title);
    const Figure* smallest = nullptr;
    const auto areaOf = [](const Figure& figure) { return figure.place.width() * figure.place.height(); };
    const double across = static_cast<double>(x) + 0.5;
    const double down = static_cast<double>(y) + 0.5;
    for (const Figure& figure : layers.figures) {
        const Corners& place = figure.place;
        const bool under = figure.type == Figure::Type::Box && across >= place.left && across <= place.right &&
                           down >= place.top && down <= place.bottom;
        if (under && (smallest == nullptr || areaOf(figure) < areaOf(*smallest)))
            smallest = &figure;
    }
    if (smallest != nullptr) {
        const Corners& place = smallest->place;
        parts.push_back(fmt::format("box {}{}from {}, {} to {}, {}", smallest->label,
                                    smallest->label.empty() ? "" : " ", numberText(place.left, 4),
                                    numberText(place.top, 4), numberText(place.right, 4), numberText(place.bottom, 4)));
    }
    return joined(parts, "   ");
}

std::string itemTitle(const Annotations& annotations, Index item) {
    std::vector<std::string> parts;
    if (item < std::ssize(annotations.classes)) {
        const Index id = annotations.classes[item];
        const ClassNames* names = annotations.classNames.get();
        parts.push_back(names != nullptr && names->contains(id) ? names->at(id) : fmt::format("class {}", id));
    }
    if (item < std::ssize(annotations.fileNames)) {
        const std::string& path = annotations.fileNames[item];
        const bool isPath = path.find(' ') == std::string::npos || path.find('.') != std::string::npos;
        parts.push_back(isPath ? path.substr(path.find_last_of("/\\") + 1) : path);
    }
    return joined(parts, ", ");
}

Rendition labelOverlay(const Inspection& labels, Index item) {
    const ImageView& view = labels.view;
    const Index channel = view.items() == 1 ? std::min(item, view.channels() - 1) : 0;
    return {view.item(std::min(item, view.items() - 1)), Rendition::Kind::Labels, {channel}};
}

Rendition maskOverlay(const Tensor& alignedMask, double real, const Axes& axes, Index item) {
    Rendition rendition{viewOf(alignedMask, axes).item(item), Rendition::Kind::Palette, {0}};
    rendition.palette.assign(256, colourOf(255, 150, 0));
    rendition.palette[static_cast<std::size_t>(std::clamp(real, 0.0, kWhite))] = labelColour(0);
    return rendition;
}

} // namespace ti
