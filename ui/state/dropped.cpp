#include "ui/state/dropped.hpp"

#include "core/base/error.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QDir>
#include <QMimeData>
#include <QUrl>

namespace ti::ui {
namespace {

bool isListOfNames(const Path& path) {
    const std::string extension = extensionOf(path);
    return extension == ".txt" || extension == ".names" || extension == ".yaml" || extension == ".yml";
}

/// A model's config may give a contract, class names or both.
void takeJson(Dropped& drop, const KeptInput& input, const QString& path) {
    std::shared_ptr<const ClassNames> names;
    try {
        drop.classNames = names = Inspector::openClassNames(input);
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): then it has to be a contract, which says why not.
    }
    try {
        drop.contract = std::make_shared<const Contract>(Inspector::openContract(input));
        drop.contractName = absolutePathOf(path);
    } catch (const InputError&) {
        if (!names)
            throw;
    }
}

QStringList modelsAmong(const QStringList& paths, const Document::Request& request, const Control& control) {
    QStringList models;
    QStringList checkpoints;
    for (const QString& path : request.dump.forced ? QStringList() : paths) {
        std::error_code error;
        const Path file = pathOfQs(path);
        if (Inspector(control).isModel(file))
            (extensionOf(file) == ".onnx" || is_directory(file, error) ? models : checkpoints) << path;
    }
    // A key is for the tensor beside it, if there is one.
    return checkpoints.size() == 1 && !(request.key && paths.size() == 1) ? models + checkpoints : models;
}

} // namespace

Dropped Dropped::of(const QStringList& paths, const Document::Request& request, const Control& control) {
    Dropped drop;
    const QStringList models = modelsAmong(paths, request, control);
    for (const QString& path : paths) {
        if (!request.key && !request.dump.forced && Inspector(control).isTrace(pathOfQs(path))) {
            drop.traces.push_back(originOf(path));
            continue;
        }
        if (models.contains(path)) {
            if (drop.model.isEmpty())
                drop.model = absolutePathOf(path);
            else
                drop.rejections << QObject::tr("%1: one model is used at a time").arg(shownNameOf(path));
            continue;
        }
        try {
            const KeptInput input(pathOfQs(path), control);
            if (std::error_code error; std::filesystem::is_directory(input.path(), error)) {
                drop.folder = absolutePathOf(path);
            } else if (input.holdsJson()) {
                takeJson(drop, input, path);
            } else if (isListOfNames(input.path())) {
                drop.classNames = Inspector::openClassNames(input);
            } else {
                drop.files.push_back(input.piped() ? Origin{shownNameOf(path), {}, input.piped()} : originOf(path));
            }
        } catch (const InputError& error) {
            drop.rejections << qs(error.what());
        }
    }
    return drop;
}

Origin originOf(const QString& path) {
    const QString absolute = absolutePathOf(path);
    return {shownNameOf(absolute), absolute, {}};
}

QStringList pathsIn(const QMimeData& data) {
    constexpr qsizetype kLongestText = 1 << 16; // More than this is prose, not paths.
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << localPathOf(url);
    if (data.hasUrls() || data.hasImage() || data.text().size() > kLongestText)
        return paths;
    for (QString line : data.text().split('\n')) {
        line = line.trimmed();
        if (line.size() > 1 && line.front() == line.back() && QString("'\"").contains(line.front()))
            line = line.mid(1, line.size() - 2);
        if (line.startsWith("file:"))
            paths << localPathOf(QUrl(line));
        else if (line.startsWith("~/"))
            paths << QDir::homePath() + line.mid(1);
        else if (!line.isEmpty())
            paths << line;
    }
    return paths;
}

} // namespace ti::ui
