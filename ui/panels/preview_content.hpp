#pragma once

#include "core/render/sheet.hpp"
#include "ui/state/document.hpp"
#include "ui/widgets/canvas.hpp"

/// What the preview shows for a document's view: the tiles, the marks on them and the caption.
namespace ti::ui {

/// What the tiles of the picture stand for.
enum class Tiles : std::uint8_t { One, Items, Channels, BeforeAndAfter };

[[nodiscard]] bool canShowFix(const Document& document);
[[nodiscard]] Tiles tilesOf(const Document& document);
/// May copy an item to repair it, so it belongs on a worker.
[[nodiscard]] std::shared_ptr<const Sheet> sheetOf(const Document::Content& content, const ViewState& view,
                                                   Tiles tiles);
[[nodiscard]] std::vector<Scene::Mark> marksOf(const Document& document, const Sheet& sheet, Tiles tiles);
[[nodiscard]] QString captionOf(const Document& document, const Layers& layers, Tiles tiles);

} // namespace ti::ui
