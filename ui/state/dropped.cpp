#include "ui/state/dropped.hpp"

#include "core/base/error.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QDir>
#include <QMimeData>
#include <QUrl>

namespace ti::ui {
namespace {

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
        if (!names && drop.dataFile.isEmpty())
            throw;
    }
}

void takeModel(Dropped& drop, const QString& path) {
    if (drop.model.isEmpty())
        drop.model = absolutePathOf(path);
    else
        drop.rejections << QObject::tr("%1: drop one model to check inputs against it, or two to compare them")
                               .arg(shownNameOf(path));
}

/// A file that cannot be opened counts as tensors. Its document then says why, and offers to read it as a dump.
Input inputOrTensors(const KeptInput& input, const OpenOptions& options, const Control& control) {
    try {
        return Inspector(control).openInput(input, options);
    } catch (const InputError&) {
        return TensorsInput{};
    }
}

/// Takes two models, with a file or a folder as their input, or two files of activations.
std::optional<ModelPair::Paths> takeModelPair(Dropped& drop, QStringList& models,
                                              const std::vector<SourcePtr>& tensors) {
    if (models.size() == 2 && drop.files.size() <= 1) {
        const QString input = drop.files.empty() ? std::exchange(drop.folder, {}) : drop.files[0].path;
        drop.files.clear();
        return ModelPair::Paths{absolutePathOf(models.takeFirst()), absolutePathOf(models.takeFirst()), input};
    }
    const bool areTwoFiles =
        tensors.size() == 2 && drop.files.size() == 2 && !drop.files[0].bytes && !drop.files[1].bytes;
    if (!areTwoFiles || !models.empty() || !Inspector::holdActivations(*tensors[0], *tensors[1]))
        return std::nullopt;
    const std::vector<Origin> files = std::exchange(drop.files, {});
    return ModelPair::Paths{files[0].path, files[1].path};
}

} // namespace

Dropped Dropped::of(const QStringList& paths, const Document::Request& request, const Control& control) {
    // With several files, a key is meant for the tensor, and not for the checkpoint beside it.
    const OpenOptions options{.dump = request.dump, .namesEntry = request.key && paths.size() == 1};
    Dropped drop;
    std::vector<std::size_t> checkpoints;
    std::vector<SourcePtr> tensors;
    QStringList models;
    for (const QString& path : paths) {
        try {
            const KeptInput input(pathOfQs(path), control);
            const Origin origin = input.piped() ? Origin{shownNameOf(path), {}, input.piped()} : originOf(path);
            if (paths.size() == 1 && !input.piped() && describesDataset(input.path()))
                drop.dataFile = absolutePathOf(path);
            std::visit(
                Overloaded{[&](const TensorsInput& opened) {
                               drop.files.push_back(origin);
                               if (opened.source && !request.key && paths.size() == 2)
                                   tensors.push_back(opened.source);
                           },
                           [&](const CheckpointInput&) {
                               checkpoints.push_back(drop.files.size());
                               drop.files.push_back(origin);
                           },
                           [&](const TraceInput&) { (request.key ? drop.files : drop.traces).push_back(origin); },
                           [&](const ModelPathInput&) { models << path; },
                           [&](const FolderInput&) { drop.folder = absolutePathOf(path); },
                           [&](const ConfigInput&) { takeJson(drop, input, path); },
                           [&](const ClassNamesInput&) { drop.classNames = Inspector::openClassNames(input); }},
                inputOrTensors(input, options, control));
        } catch (const InputError& error) {
            drop.rejections << qs(error.what());
        }
    }
    drop.modelPair = takeModelPair(drop, models, tensors);
    for (const QString& model : models)
        takeModel(drop, model);
    // One checkpoint is a model, whereas several are to be compared.
    if (checkpoints.size() == 1 && !drop.modelPair && !drop.files[checkpoints[0]].bytes && !request.dump.forced) {
        const auto checkpoint = drop.files.begin() + static_cast<std::ptrdiff_t>(checkpoints[0]);
        takeModel(drop, checkpoint->path);
        drop.files.erase(checkpoint);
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
