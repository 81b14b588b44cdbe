#pragma once

#include "ui/state/workspace.hpp"

class QMimeData;

namespace ti::ui {

/// Opens tensors, images, models, traces, contracts, class names and folders, and brings the result to the front.
/// Exactly two tensors are compared, and so are two traces.
void openPaths(Workspace& workspace, const QStringList& paths, const Document::Request& request = {});
/// Opens the paths or the image of a drop or a paste. Returns false if it holds neither.
bool openMimeData(Workspace& workspace, const QMimeData& data);
/// Opens a file as B, and compares it with the document or trace in front.
void openForComparison(Workspace& workspace, const QString& path);
/// Starts using a model, and shows its page if there is nothing else to show.
void openModel(Workspace& workspace, const QString& path);
/// Opens one step of a trace as a tensor. It replaces an earlier document of the same name.
void openTraceStep(Workspace& workspace, const Origin& origin, const Document::Request& request);
void openModelPair(Workspace& workspace, const ModelPair::Paths& paths);
/// Compares a layer of the two models as two tensors, in place of any layer that was opened before.
void openLayer(Workspace& workspace, const ComparedLayer& layer);

} // namespace ti::ui
