#include "ui/pages/tensor/model/view_snapshot.hpp"

#include "core/base/strings.hpp"
#include "core/render/prediction_image.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/thumbnail.hpp"
#include "ui/scenes/value_text.hpp"

#include <fmt/core.h>

namespace ti::ui {
namespace {

Layers layersOf(const Document::Content& content, const ViewState& view, Index item, const PreviewOptions& options) {
    const Inspection& inspection = *content.inspection;
    Rendition image = renditionOf(inspection, item, options);
    Layers layers = view.showTargets ? annotated(std::move(image), inspection, item) : Layers{std::move(image)};
    layers.opacity = view.opacity;
    const auto layOver = [&](Rendition overlay) {
        layers.overlay = std::move(overlay);
        layers.overlaid.reset();
        layers.instances.clear();
    };
    if (view.labels && view.showTargets && !inspection.meaning.is(Kind::Labels))
        layOver(labelOverlay(*view.labels->inspection, item));
    if (!content.check || !view.showMasks)
        return layers;
    for (const MaskOverlay& mask : content.check->masks)
        if (mask.entry == content.entry->name && inspection.members.empty() &&
            mask.mask.shape == inspection.tensor.shape)
            layOver(maskOverlay(mask.mask, mask.real, inspection.axes(), item));
    return layers;
}

/// The predictions for the item in front; null if there are none, or the overlay is off.
const Predictions* predictionsToDraw(const ViewState& view, const Inspection& inspection) {
    const Predictions* predictions = view.predictionsFor(&inspection);
    const bool isOfItem = predictions != nullptr && predictions->item.value_or(0) == view.item;
    return isOfItem && view.showTargets && view.arrangement == Arrangement::One ? predictions : nullptr;
}

/// A fix that only the model calls for leaves the image as it looks, so the image is then shown twice.
void addPredictions(std::vector<Layers>& images, const Predictions& predictions, double leastScore) {
    if (predictions.hasTwoInputs && images.size() == 1)
        images.push_back(images.front());
    const ClassNames* names = predictions.classNames.get();
    if (predictions.first)
        addPrediction(images.front(), *predictions.first, names, leastScore);
    if (predictions.second && (images.size() == 2 || !predictions.first))
        addPrediction(images.back(), *predictions.second, names, leastScore);
}

std::vector<double> valuesOf(const Inspection& inspection) {
    std::vector<double> values;
    const Shape& shape = inspection.tensor.shape;
    for (Index flat = 0; flat < inspection.tensor.size(); ++flat) {
        const Position at = positionOf(unravel(flat, shape), shape, inspection.axes());
        values.push_back(inspection.view.item(at.item).at(at.channel, at.row, at.column));
    }
    return values;
}

/// Returns the legend of the current item, or of the first items of a grid combined. A grid of instance masks has none,
/// because instance ids differ between items.
std::vector<LegendEntry> legendFor(const ViewSnapshot& snapshot) {
    constexpr Index kMostItems = 16;
    const Predictions* predictions = predictionsToDraw(snapshot.view, snapshot.inspection());
    const ClassNames* names =
        (predictions != nullptr ? predictions->classNames : snapshot.inspection().annotations->classNames).get();
    std::vector<LegendEntry> legend = legendOf(snapshot.images.back(), names);
    for (const LegendEntry& entry :
         snapshot.isBeforeAndAfter() ? legendOf(snapshot.images.front(), names) : std::vector<LegendEntry>())
        if (std::ranges::count(legend, entry.title, &LegendEntry::title) == 0)
            legend.push_back({entry.title, entry.colour});
    if (snapshot.view.arrangement != Arrangement::Grid)
        return legend;
    const Layers& current = snapshot.images.back();
    const bool hasClasses = current.overlay || !legend.empty();
    if (!current.instances.empty() || !hasClasses)
        return {};
    legend.clear();
    const Index items = std::min(snapshot.tileOrder->size(), kMostItems);
    for (Index place = 0; place < items; ++place) {
        for (const LegendEntry& entry : legendOf(snapshot.layersAt(place), names)) {
            auto same = std::ranges::find(legend, entry.title, &LegendEntry::title);
            same = same != legend.end() ? same : legend.insert(same, {entry.title, entry.colour});
            same->share += entry.share / static_cast<double>(items);
        }
    }
    std::ranges::stable_sort(legend, std::greater(), &LegendEntry::share);
    return legend;
}

Rect mirrored(Rect area, const Rendition& image) {
    if (image.orientation.mirrorColumns)
        area.left = image.view.width() - area.right();
    if (image.orientation.mirrorRows)
        area.top = image.view.height() - area.bottom();
    return area;
}

Rect transposed(const Rect& area, const Rendition& image) {
    return image.orientation.transposed ? Rect{area.top, area.left, area.height, area.width} : area;
}

/// These convert a rectangle between the stored image and the rotated or mirrored one on screen.
Rect asDrawn(const Rect& stored, const Rendition& image) {
    return mirrored(transposed(stored, image), image);
}

Rect asStored(const Rect& drawn, const Rendition& image) {
    return transposed(mirrored(drawn, image), image);
}

/// Formats the tensor index of a pixel, with a colon for the channel axis if all channels are shown.
QString subscriptOf(const Inspection& inspection, const Rendition& image, Index item, const Position& hit) {
    const Rect stored = asStored({hit.column, hit.row, 1, 1}, image);
    QStringList index;
    for (const Index position : indexOf({item, image.channels[0], stored.top, stored.left},
                                        inspection.holderOf(item).shape, inspection.axes()))
        index << QString::number(position);
    if (const int axis = inspection.axes().channel(); axis >= 0 && image.channels.size() > 1)
        index[axis] = ":";
    const QString holder = inspection.keys.size() > 1 ? qs(inspection.keys[item]) : QString();
    return (inspection.meaning.is(Kind::Patches) ? QObject::tr("image") : holder) + "[" + index.join(", ") + "]";
}

} // namespace

ViewSnapshot ViewSnapshot::of(const Document::Content& content, const ViewState& view, const Sources& sources,
                              const std::shared_ptr<const TileOrder>& earlier) {
    const Inspection& inspection = *content.inspection;
    ViewSnapshot snapshot{content, view, sources};
    PreviewOptions options = view.preview;
    if (view.showsBoth(inspection)) {
        options.markOutOfRange = false; // Out-of-range marks would misrepresent what the model sees.
        options.mode = PreviewMode::AsModelSees;
        snapshot.images.push_back(layersOf(content, view, view.item, options));
        options.mode = PreviewMode::Corrected;
    }
    const bool ofChannels = view.arrangement == Arrangement::Grid && gridShowsChannels(inspection);
    if (ofChannels)
        options.channel = options.channel.value_or(0);
    snapshot.images.push_back(layersOf(content, view, view.item, options));
    if (const Predictions* predictions = predictionsToDraw(view, inspection))
        addPredictions(snapshot.images, *predictions, view.leastScore);
    const TileOrder::Options order{content.inspection, content.complete, ofChannels, view.sortKey, view.descending};
    snapshot.tileOrder = earlier && earlier->options() == order ? earlier : std::make_shared<const TileOrder>(order);
    if (view.arrangement == Arrangement::Table)
        snapshot.values = Inspector::read(sources, [&] { return valuesOf(inspection); });
    if (view.arrangement == Arrangement::Summary)
        snapshot.summary = summaryTableOf(inspection, view.leastScore);
    if (view.isDrawn())
        snapshot.legend = legendFor(snapshot);
    return snapshot;
}

Index ViewSnapshot::currentPlace() const {
    if (!tileOrder->ofChannels())
        return tileOrder->placeOf(view.item);
    return view.preview.channel ? tileOrder->placeOf(*view.preview.channel) : -1;
}

Layers ViewSnapshot::layersAt(Index place) const {
    PreviewOptions options = view.preview;
    options.markOutOfRange = options.markOutOfRange && options.mode != PreviewMode::AsModelSees;
    if (tileOrder->ofChannels())
        options.channel = tileOrder->at(place);
    return layersOf(content, view, tileOrder->ofChannels() ? view.item : tileOrder->at(place), options);
}

bool ViewSnapshot::hasSameTilesAs(const ViewSnapshot& other) const {
    PreviewOptions options = view.preview;
    if (tileOrder->ofChannels())
        options.channel = other.view.preview.channel;
    const auto labelsOf = [](const ViewState& state) { return state.labels ? state.labels->inspection : nullptr; };
    const bool sameMasks = view.showMasks == other.view.showMasks && labelsOf(view) == labelsOf(other.view);
    const bool sameTargets = view.showTargets == other.view.showTargets && view.opacity == other.view.opacity;
    const bool sameItem = !tileOrder->ofChannels() || view.item == other.view.item;
    const bool sameImages = tileOrder == other.tileOrder && options == other.view.preview && sameItem;
    return sameImages && sameMasks && sameTargets;
}

Scene ViewSnapshot::scene() const {
    using enum Scene::Mark::Look;
    const std::shared_ptr<const ContactSheet> sides = sheetOf(images);
    Scene scene = sceneOf(sides, sources);
    if (isBeforeAndAfter())
        scene.marks = {{sides->rectOf(0), Title, QObject::tr("What the model sees")},
                       {sides->rectOf(1), Title,
                        inspection().outcome() == Outcome::Fault ? QObject::tr("After the fix")
                                                                 : QObject::tr("With the suggested fix")}};
    if (view.highlight)
        scene.marks.push_back({asDrawn(*view.highlight, image()), Fault});
    if (view.region)
        scene.marks.push_back({asDrawn(*view.region, image()), Region});
    return scene;
}

std::shared_ptr<const ContactSheet> ViewSnapshot::sheet() const {
    if (view.arrangement != Arrangement::Grid)
        return sheetOf(images);
    return std::make_shared<const ContactSheet>(tileOrder->size(),
                                                [snapshot = *this](Index place) { return snapshot.layersAt(place); });
}

QString ViewSnapshot::caption() const {
    if (summary)
        return qs(summary->caption);
    if (view.arrangement == Arrangement::Table)
        return QObject::tr("The values as they are stored.");
    const bool many = view.arrangement == Arrangement::Grid;
    std::vector<std::string> parts;
    if (const std::string title = itemTitle(*inspection().annotations, view.item); !many && !title.empty())
        parts.push_back(fmt::format("{} {}: {}", itemNounOf(inspection()), view.item, title));
    if (inspection().meaning.is(Kind::Patches))
        parts.emplace_back("the rows are put back into images");
    for (const Caption& caption : image().captions)
        if (!many || caption.topic == Caption::Topic::Other)
            parts.push_back(caption.text);
    if (many && !range() && image().kind != Rendition::Kind::Labels)
        parts.emplace_back("each tile is stretched on its own");
    const bool repairable = std::ranges::any_of(
        inspection().findings, [](const Finding& finding) { return finding.undone && finding.isFault(); });
    if (repairable && view.preview.mode == PreviewMode::AsModelSees && !isBeforeAndAfter())
        parts.emplace_back("faults are left as they are");
    else if (repairable && many && view.preview.mode == PreviewMode::Corrected)
        parts.emplace_back("faults are undone item by item");
    if (std::ranges::count(images.back().figures, kTooHighColour, &Figure::colour) > 0)
        parts.emplace_back("boxes with crossed corners are struck through");
    if (predictionsToDraw(view, inspection()) != nullptr)
        parts.emplace_back("the model's predictions are drawn");
    else if (const std::optional<Rendition>& overlay = images.back().overlay)
        parts.emplace_back(overlay->kind == Rendition::Kind::Labels ? "labels are overlaid"
                                                                    : "the mask's padding is tinted orange");
    if (inspection().statistics.all.nonFinite() > 0)
        parts.emplace_back("NaN is magenta and Inf cyan");
    if (image().marksOutOfRangeIn(inspection().statistics) && !(many && view.preview.mode == PreviewMode::AsModelSees))
        parts.emplace_back("any value below black is blue, and above white red");
    if (many && tileOrder->isCutShort())
        parts.push_back(fmt::format("only the first {} are in the grid", tileOrder->size()));
    return parts.empty() ? QObject::tr("Shown as it is, with nothing to undo.")
                         : qs(capitalized(joined(parts, "; "))) + ".";
}

std::optional<DisplayRange> ViewSnapshot::range() const {
    const Rendition& first = images.front().image;
    const bool stretched = std::ranges::count(first.captions, Caption::Topic::Stretch, &Caption::topic) > 0;
    const bool eachTileHasItsOwn = stretched && view.arrangement == Arrangement::Grid;
    if (!first.restoration.values || eachTileHasItsOwn)
        return std::nullopt;
    DisplayRange range{kInfinity, -kInfinity};
    for (std::size_t slot = 0; slot < first.channels.size(); ++slot) {
        for (const double level : {0.0, kWhite}) {
            const double value = first.restoration.values->stored.value(first.constantsFor(slot), level);
            range = {std::min(range.low, value), std::max(range.high, value)};
        }
    }
    return range;
}

std::optional<Rect> ViewSnapshot::storedRegionOf(const Rect& dragged) const {
    const std::shared_ptr<const ContactSheet> sides = sheetOf(images);
    const Index side = isBeforeAndAfter() && dragged.left >= sides->rectOf(0).right() ? 1 : 0;
    const Rendition& under = images[side].image;
    Rect region = dragged.intersected(sides->rectOf(side));
    region.left -= sides->rectOf(side).left;
    return under.restoration.repair ? std::nullopt : std::optional(asStored(region, under));
}

QString ViewSnapshot::readoutAt(QPointF place) const {
    const std::shared_ptr<const ContactSheet> sides = sheetOf(images);
    const auto along = [](double share, Index size) {
        return static_cast<Index>(std::floor(share * static_cast<double>(size)));
    };
    const std::optional<Position> hit =
        sides->hit(along(place.x(), sides->bounds().width), along(place.y(), sides->bounds().height));
    if (!hit || !images[hit->item].image.view.bounds().contains(hit->column, hit->row))
        return {};
    const Rendition& under = images[hit->item].image;
    return textFrom(sources, [&] {
        const QString pixels = pixelsAt(under, hit->column, hit->row);
        const std::string classes =
            classesAt(images[hit->item], hit->column, hit->row, inspection().annotations->classNames.get());
        QString text = subscriptOf(inspection(), under, view.item, *hit);
        if (under.restoration.repair)
            text += QObject::tr(" once fixed");
        text += " = " + valuesAt(under, hit->column, hit->row);
        if (!pixels.isEmpty())
            text += QObject::tr("   8-bit %1").arg(pixels);
        if (!classes.empty())
            text += "   " + qs(classes);
        return text;
    });
}

Tiles tilesOf(const std::shared_ptr<const ViewSnapshot>& snapshot) {
    const ImageView& view = snapshot->inspection().view;
    const auto draw = [snapshot](Index place, QSize box) {
        return Inspector::read(snapshot->sources, [&] { return thumbnailOf(snapshot->layersAt(place), box); });
    };
    return {.count = snapshot->tileOrder->size(),
            .aspect = static_cast<double>(view.width()) / static_cast<double>(view.height()),
            .draw = draw,
            .caption = [tileOrder = snapshot->tileOrder](Index place) { return tileOrder->captionAt(place); }};
}

} // namespace ti::ui
