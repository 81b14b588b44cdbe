#pragma once

#include "core/inspector/inspector.hpp"
#include "ui/jobs/job.hpp"

namespace ti::ui {

/// The two models, or the two files of activations, that are compared layer by layer.
class ModelPair : public QObject {
    Q_OBJECT
public:
    struct Paths {
        QString a;
        QString b;
        QString input; ///< Empty for the bundled photos.
    };

    [[nodiscard]] bool isOpen() const { return !m_paths.a.isEmpty(); }
    [[nodiscard]] const Paths& paths() const { return m_paths; }
    /// "a.onnx against b.tflite".
    [[nodiscard]] QString title() const;
    /// Its comparison is null while the models run, and after they have failed to.
    [[nodiscard]] const ComparedModels& result() const { return m_result; }
    [[nodiscard]] const QString& problem() const { return m_problem; }

    void compare(Paths paths);
    void close();

signals:
    void changed();

private:
    void fail(const QString& cause);

    Paths m_paths;
    ComparedModels m_result;
    QString m_problem;
    Job m_job{Job::Pool::General, [this](const QString& cause) { fail(cause); }};
};

} // namespace ti::ui
