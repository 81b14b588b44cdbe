#include "ui/state/model_pair.hpp"

#include "ui/jobs/freeing.hpp"
#include "ui/jobs/qt_path.hpp"

namespace ti::ui {
namespace {

ComparedModels compareLayersAt(const ModelPair::Paths& paths, const Control& control) {
    // Files are copied, so that the next run of the user's program can overwrite them.
    const auto open = [&](const QString& path) {
        return Inspector(control.silent()).openInput(KeptInput(pathOfQs(path), control), {.copyUpTo = Index{1} << 30});
    };
    const Inspector inspector(control);
    if (const Input a = open(paths.a); std::holds_alternative<TensorsInput>(a))
        return inspector.compareActivations(tensorsIn(a), tensorsIn(open(paths.b)));
    return inspector.compareModels(Inspector::openerOf(pathOfQs(paths.a)), Inspector::openerOf(pathOfQs(paths.b)),
                                   paths.input.isEmpty() ? std::nullopt : std::optional(open(paths.input)));
}

} // namespace

QString ModelPair::title() const {
    return tr("%1 against %2").arg(shownNameOf(m_paths.a), shownNameOf(m_paths.b));
}

void ModelPair::compare(Paths paths) {
    m_paths = std::move(paths);
    m_result = {};
    m_problem.clear();
    m_job.start(tr("Comparing the layers"), std::bind_front(compareLayersAt, m_paths),
                [this](const ComparedModels& result) {
                    m_result = {result.sources, freedInBackground(result.comparison)};
                    emit changed();
                });
    emit changed();
}

void ModelPair::close() {
    m_job.stop();
    m_paths = {};
    m_result = {};
    m_problem.clear();
    emit changed();
}

void ModelPair::fail(const QString& cause) {
    m_problem = cause.isEmpty() ? tr("The comparison was cancelled.") : cause;
    emit changed();
}

} // namespace ti::ui
