#include "ui/state/model_in_use.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/model/model_files.hpp"
#include "core/model/run/photos.hpp"
#include "core/model/run/runner.hpp"
#include "ui/jobs/qt_path.hpp"

namespace ti::ui {
namespace {

std::vector<FileStamp> stampsOf(const std::vector<Path>& files) {
    std::vector<FileStamp> stamps;
    for (const Path& file : files)
        stamps.push_back(FileStamp::of(file));
    return stamps;
}

std::vector<FileStamp> stampsOfModelAt(const Path& path) {
    const ModelFiles parts = naming(printable(textOf(path)), [&] { return ModelFiles::at(path); });
    std::vector<Path> files = parts.weights;
    files.insert(files.end(), parts.configs.begin(), parts.configs.end());
    return stampsOf(files);
}

std::vector<ImageView> trialPhotosAmong(const std::vector<Origin>& images, const Inspector& inspector) {
    std::vector<ImageView> photos;
    for (const Origin& origin : std::span(images).first(std::min(images.size(), kMostOwnPhotos))) {
        try {
            const SourcePtr source = origin.bytes ? inspector.open(*origin.bytes, origin.name.toStdString())
                                                  : inspector.open(pathOfQs(origin.path));
            if (const std::optional<ImageView> photo = inspector.trialPhotoIn(source))
                photos.push_back(*photo);
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): its own document says why it cannot be read.
        }
    }
    return photos;
}

} // namespace

ModelInUse::ModelInUse() {
    // The files are polled, because a file watcher misses changes behind a symbolic link or from another machine.
    m_pollTimer.setInterval(std::chrono::milliseconds(500));
    connect(&m_pollTimer, &QTimer::timeout, this, &ModelInUse::poll);
}

void ModelInUse::open(const QString& path, const std::vector<Origin>& images) {
    const auto found = m_cache.find(path);
    const auto cached = found == m_cache.end() ? std::nullopt : std::optional(found->second);
    const auto work = [path, images, cached](const Control& control) {
        if (cached && !cached->model.runFailed && cached->stamps == stampsOf(cached->model.files))
            return *cached;
        const ModelOptions options{trialPhotosAmong(images, Inspector(control.silent()))};
        const std::vector<FileStamp> before = stampsOfModelAt(pathOfQs(path));
        const ModelPtr model = Inspector(control).openModel(pathOfQs(path), options);
        // If a file was replaced during the read, storing no stamps makes the next poll read it again.
        const bool wasReplaced = stampsOfModelAt(pathOfQs(path)) != before;
        return CachedModel{*model, wasReplaced ? std::vector<FileStamp>() : stampsOf(model->files)};
    };
    const auto use = [this, path, images](const CachedModel& loaded) {
        if (m_model && m_model->runner && m_model->runner != loaded.model.runner)
            m_model->runner->rest();
        m_cache.insert_or_assign(path, loaded);
        m_model = std::make_shared<const Model>(loaded.model);
        m_pollJob.stop();
        m_watched = {path, images, loaded.model.files, loaded.stamps};
        m_pollTimer.start();
        m_loadingName.clear();
        emit replaced();
        emit changed();
        emit opened(path);
    };
    m_job.start(tr("Loading the model %1").arg(shownNameOf(path)), work, use);
    setLoadingName(shownNameOf(path));
}

void ModelInUse::remove() {
    m_job.stop();
    m_pollTimer.stop();
    m_pollJob.stop();
    m_watched.reset();
    m_loadingName.clear();
    unload();
}

void ModelInUse::poll() {
    if (!m_watched || m_job.running() || m_pollJob.running())
        return;
    const auto work = [files = m_watched->files](const Control&) { return stampsOf(files); };
    m_pollJob.start({}, work, [this](const std::vector<FileStamp>& stamps) {
        if (!m_watched || m_job.running() || std::exchange(m_watched->stamps, stamps) == stamps)
            return;
        open(m_watched->path, m_watched->images);
        // Verdicts from the old model must not stay on screen while the new one loads, or if it fails to load.
        unload();
    });
}

void ModelInUse::unload() {
    if (const ModelPtr last = std::exchange(m_model, nullptr); last && last->runner)
        last->runner->rest();
    emit replaced();
    emit changed();
}

void ModelInUse::setLoadingName(const QString& name) {
    m_loadingName = name;
    emit changed();
}

} // namespace ti::ui
