#include "ui/state/model_in_use.hpp"

#include "core/model/run/runner.hpp"
#include "ui/jobs/qt_path.hpp"

namespace ti::ui {
namespace {

std::vector<FileStamp> stampsOf(const Model& model) {
    std::vector<FileStamp> stamps;
    for (const Path& file : model.files)
        stamps.push_back(FileStamp::of(file));
    return stamps;
}

} // namespace

void ModelInUse::open(const QString& path, const std::vector<Examined>& open) {
    const auto found = m_known.find(path);
    const auto work = [path, open, known = found == m_known.end() ? std::nullopt : std::optional(found->second)](
                          const Control& control) {
        if (known && known->stamps == stampsOf(known->model))
            return *known;
        ModelOptions options;
        for (const Examined& examined : open)
            if (const std::optional<ImageView> photo = Inspector::trialPhotoOf(examined))
                options.photos.push_back(*photo);
        const ModelPtr model = Inspector(control).openModel(pathOfQs(path), options);
        return Known{*model, stampsOf(*model)};
    };
    m_job.start(tr("Asking %1").arg(shownNameOf(path)), work, [this, path](const Known& known) {
        if (m_model && m_model->runner && m_model->runner != known.model.runner)
            m_model->runner->rest();
        m_known.insert_or_assign(path, known);
        m_model = std::make_shared<const Model>(known.model);
        m_awaited.clear();
        emit changed();
        emit opened(path);
    });
    await(shownNameOf(path));
}

void ModelInUse::remove() {
    m_job.stop();
    m_awaited.clear();
    if (const ModelPtr last = std::exchange(m_model, nullptr); last && last->runner)
        last->runner->rest();
    emit changed();
}

void ModelInUse::await(const QString& name) {
    m_awaited = name;
    emit awaitedChanged();
}

} // namespace ti::ui
