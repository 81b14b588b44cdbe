#pragma once

#include "ui/scenes/tiles.hpp"
#include "ui/state/document.hpp"

#include <QPointer>

namespace ti::ui {

/// Lists the alternative layouts, channel orders or recipes of a document, each with a preview image.
class ReadingsModel : public QObject {
    Q_OBJECT
public:
    enum class Subject : std::uint8_t { Layout, Order, Recipe };

    /// A null document closes it.
    void open(Document* document, Subject subject);
    [[nodiscard]] Document* document() const { return m_document; }
    [[nodiscard]] Subject subject() const { return m_subject; }
    /// Explains the previews, or says why there are none.
    [[nodiscard]] QString heading() const;
    [[nodiscard]] Tiles tiles() const;
    /// Returns the index of the option in use, or -1.
    [[nodiscard]] Index current() const;
    void choose(Index number) const;

    struct Option {
        QString title;
        Rendition image;
        bool current = false;
        std::function<void(Document&)> choose;
        /// Runs the model on the tensor as this option reads it. It is empty where a prediction would not help.
        std::function<Predictions(const Inspection&, const Model&, const Control&)> predict;
        QString prediction;
    };

signals:
    void changed();

private:
    void refresh();
    void addPredictions(const InspectedSample& inspected);
    [[nodiscard]] bool hasPredictions() const;

    QPointer<Document> m_document;
    Subject m_subject = Subject::Layout;
    std::vector<Option> m_options;
    Sources m_sources;
    std::pair<std::shared_ptr<const Inspection>, Index> m_drawn;
    QString m_problem;
    Job m_job{Job::Pool::General, [this](const QString& cause) {
                  m_problem = cause;
                  m_options.clear();
                  emit changed();
              }};
    /// On failure the previews stay, without predictions. The page's own prediction pane reports the error.
    Job m_predictionsJob{Job::Pool::General, [](const QString&) {}};
};

} // namespace ti::ui
