#pragma once

#include "ui/state/workspace.hpp"

#include <QImage>

namespace ti::ui {

/// Runs the model for one page: on the current item before and after its fix, or on A and B of a comparison.
class AnswersModel : public QObject {
    Q_OBJECT
public:
    struct Side {
        QString title;
        std::vector<std::pair<QString, double>> classes; ///< The top classes, with scores from 0 to 1.
        QImage map;
    };

    /// It is empty while there is no prediction to show.
    struct Shown {
        std::vector<Side> sides;
        QString remark;
    };

    AnswersModel(Workspace& workspace, Workspace::Page page);

    [[nodiscard]] const Shown& shown() const { return m_shown; }

signals:
    void changed();

private:
    /// Identifies the model's input: an inspection or a comparison, and an item of it.
    using Question = std::pair<std::shared_ptr<const void>, Index>;

    [[nodiscard]] Question question() const;
    void refresh();
    void take(const Shown& shown);

    Workspace& m_workspace;
    Workspace::Page m_page;
    Question m_asked;
    Shown m_shown;
    Job m_job{Job::Lane::Files, [this](const QString& cause) {
                  take({.remark = cause.isEmpty() ? tr("The model's run was cancelled.") : cause});
              }};
};

} // namespace ti::ui
