#include "ui/panels/preview_content.hpp"

#include "core/base/text.hpp"
#include "ui/panels/shared.hpp"

namespace ti::ui {
namespace {

bool sheetShowsChannels(const Inspection& it) {
    return showsPlanes(it) || it.view.items() == 1;
}

} // namespace

bool canShowFix(const Document& document) {
    return document.inspection()->restorations.of(document.view().item).undoesFault();
}

Tiles tilesOf(const Document& document) {
    if (document.view().contactSheet)
        return sheetShowsChannels(*document.inspection()) ? Tiles::Channels : Tiles::Items;
    return document.view().beforeAndAfter && canShowFix(document) ? Tiles::BeforeAndAfter : Tiles::One;
}

std::shared_ptr<const Sheet> sheetOf(const Document::Content& content, const ViewState& view, Tiles tiles) {
    const auto maker = [content, view, tiles](Index tile) {
        const Inspection& it = *content.inspection;
        const Index item = tiles == Tiles::Items ? tile : view.item;
        PreviewOptions options = view.preview;
        if (tiles == Tiles::Channels)
            options.channel = tile;
        if (tiles == Tiles::BeforeAndAfter)
            options = {tile == 0 ? PreviewMode::AsModelSees : PreviewMode::Corrected, options.channel,
                       options.colourMap};
        Layers layers{renditionOf(it, item, options)};
        if (view.labels && !it.meaning.is(Kind::Labels))
            layers.overlay = labelOverlay(*view.labels->inspection, item);
        for (const MaskOverlay& mask : content.check&& view.showMasks
                                           ? std::span<const MaskOverlay>(content.check->masks)
                                           : std::span<const MaskOverlay>())
            if (mask.entry == content.entry->name)
                layers.overlay = maskOverlay(mask.mask, mask.real, it.axes(), item);
        return layers;
    };
    const ImageView& all = content.inspection->view;
    const Index count = tiles == Tiles::Items            ? all.items()
                        : tiles == Tiles::Channels       ? all.channels()
                        : tiles == Tiles::BeforeAndAfter ? 2
                                                         : 1;
    return std::make_shared<const Sheet>(count, maker, tiles == Tiles::BeforeAndAfter ? 2 : 0);
}

std::vector<Scene::Mark> marksOf(const Document& document, const Sheet& sheet, Tiles tiles) {
    // Past this many, outlines would hide the pictures and slow each frame.
    constexpr Index kMostMarks = 400;
    const ViewState& view = document.view();
    std::vector<Scene::Mark> marks;
    if (tiles == Tiles::BeforeAndAfter)
        return {{sheet.rectOf(0), {}, QObject::tr("What the model sees")},
                {sheet.rectOf(1), {}, QObject::tr("After the fix")}};
    if (tiles == Tiles::One)
        return view.highlight ? std::vector<Scene::Mark>{{*view.highlight, colourOf(Tone::Fault), {}}}
               : view.region  ? std::vector<Scene::Mark>{{*view.region, Qt::white, {}}}
                              : marks;
    std::map<Index, const Finding*> worst;
    for (const Finding& finding : document.inspection()->findings)
        if (tiles == Tiles::Items && document.content().complete &&
            std::ssize(finding.items) < std::min(sheet.count(), kMostMarks))
            for (const Index item : finding.items)
                worst.emplace(item, &finding);
    for (Index tile = 0; tile < sheet.count() && sheet.count() <= kMostMarks; ++tile)
        marks.push_back({sheet.rectOf(tile), {}, QString::number(tile)});
    for (const auto& [item, finding] : worst)
        marks.push_back({sheet.rectOf(item), colourOf(finding->isFault() ? Tone::Fault : Tone::Risk),
                         QString("%1 %2").arg(item).arg(qs(nameOf(finding->id)))});
    return marks;
}

QString captionOf(const Document& document, const Layers& layers, Tiles tiles) {
    const Inspection& it = *document.inspection();
    const Rendition& picture = layers.picture;
    const bool manyTiles = tiles == Tiles::Channels || tiles == Tiles::Items;
    std::vector<std::string> parts;
    for (const Caption& caption : picture.captions)
        if (!manyTiles || caption.topic == Caption::Topic::Other)
            parts.push_back(caption.text);
    if (parts.size() < picture.captions.size() && !picture.levelsArePixels)
        parts.emplace_back("each tile is stretched on its own");
    if (tiles == Tiles::Items &&
        std::ranges::any_of(it.findings, [](const Finding& finding) { return finding.undone && finding.isFault(); }))
        parts.emplace_back("faults are undone item by item");
    if (layers.overlay)
        parts.emplace_back(layers.overlay->kind == Rendition::Kind::Labels ? "labels laid over it"
                                                                           : "the mask's padding is tinted orange");
    const Moments& all = it.statistics.all;
    if (all.nonFinite() > 0)
        parts.emplace_back("NaN is magenta and Inf cyan");
    if (picture.marksOutOfRangeIn(it.statistics))
        parts.emplace_back("any value below black is blue, and above white red");
    const auto mode = tiles == Tiles::BeforeAndAfter ? 0 : static_cast<std::size_t>(document.view().preview.mode);
    return QString(std::array{"Corrected", "As stored", "Stretched"}[mode]) + ": " +
           (parts.empty() ? QObject::tr("nothing needed") : qs(joined(parts, "; "))) + ".";
}

} // namespace ti::ui
