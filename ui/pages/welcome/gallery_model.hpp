#pragma once

#include "ui/scenes/tiles.hpp"
#include "ui/state/workspace.hpp"

namespace ti::ui {

/// The bundled samples, each as its model would see it.
[[nodiscard]] Tiles galleryTiles();
void openSample(Index number, Workspace& workspace);

} // namespace ti::ui
