#pragma once

#include "ui/state/workspace.hpp"

#include <QImage>

namespace ti::ui {

/// Runs the model for one page: on the current item before and after its fix, or on A and B of a comparison.
class PredictionsModel : public QObject {
    Q_OBJECT
public:
    struct Side {
        QString title;
        std::vector<std::pair<QString, double>> classes; ///< The top classes, with scores from 0 to 1.
        QImage map;
        QString text; ///< For a prediction that is drawn on its input.
    };

    /// It is empty while there is no prediction to show.
    struct Result {
        std::vector<Side> sides;
        QString remark;
        std::shared_ptr<const ShownPredictions> toDraw;
    };

    PredictionsModel(Workspace& workspace, PageId page);

    [[nodiscard]] const Result& result() const { return m_result; }

signals:
    void changed();

private:
    /// Identifies the model's input: an inspection or a comparison, and an item of it.
    struct Request {
        std::shared_ptr<const void> input; ///< It is null if there is nothing to predict.
        Index item = 0;

        bool operator==(const Request&) const = default;
    };

    [[nodiscard]] Request currentRequest() const;
    void refresh();
    void take(const Result& result);

    Workspace& m_workspace;
    PageId m_page;
    Request m_requested;
    Result m_result;
    Job m_job{Job::Pool::General, [this](const QString& cause) {
                  take({.remark = cause.isEmpty() ? tr("The model's run was cancelled.") : cause});
              }};
};

} // namespace ti::ui
