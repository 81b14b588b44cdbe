#pragma once

#include "ui/panels/panels.hpp"

class QMimeData;

namespace ti::ui {

/// Carries out the commands that belong to no panel: files, exports, readings, comparisons and contracts.
void connectHandlers(Context context, QWidget* window);

/// Whether the command can act on what is in front.
[[nodiscard]] bool isAvailable(const CommandInfo& info, const Workspace& workspace);

/// The local files that a drop or the clipboard names, as URLs or as lines of text.
[[nodiscard]] QStringList pathsIn(const QMimeData& data);
/// Opens those files, or else the picture that it holds. False if it has neither.
bool openMimeData(const QMimeData& data, Workspace& workspace);

} // namespace ti::ui
