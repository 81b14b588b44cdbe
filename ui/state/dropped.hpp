#pragma once

#include "ui/state/document.hpp"
#include "ui/state/model_pair.hpp"

class QMimeData;

namespace ti::ui {

/// What a list of paths holds.
struct Dropped {
    std::vector<Origin> files;
    std::vector<Origin> traces;
    QString folder;
    QString dataFile; ///< A YOLO data file or a COCO file that came alone. It may give class names too.
    QString model;
    std::optional<ModelPair::Paths> modelPair;
    QString contractName;
    std::shared_ptr<const Contract> contract;
    std::shared_ptr<const ClassNames> classNames;
    QStringList rejections;

    /// Looks at each file's start, so it belongs on a worker. A checkpoint is a model, unless `request` says how to
    /// read it or there are several, which are then to be compared. So are two models, on the file or folder with them.
    [[nodiscard]] static Dropped of(const QStringList& paths, const Document::Request& request, const Control& control);
};

[[nodiscard]] Origin originOf(const QString& path);
/// The files that a drop or the clipboard names, as URLs or as lines of text.
[[nodiscard]] QStringList pathsIn(const QMimeData& data);

} // namespace ti::ui
