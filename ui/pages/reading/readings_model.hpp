#pragma once

#include "ui/scenes/tiles.hpp"
#include "ui/state/document.hpp"

#include <QPointer>

namespace ti::ui {

/// The other ways to take one document, each with an image of what it would give.
class ReadingsModel : public QObject {
    Q_OBJECT
public:
    enum class Subject : std::uint8_t { Layout, Order, Recipe };

    /// A null document closes it.
    void open(Document* document, Subject subject);
    [[nodiscard]] Document* document() const { return m_document; }
    [[nodiscard]] Subject subject() const { return m_subject; }
    /// What the images are, or why there are none.
    [[nodiscard]] QString heading() const;
    [[nodiscard]] Tiles tiles() const;
    /// -1 if none is in force.
    [[nodiscard]] Index current() const;
    void choose(Index number) const;

    struct Option {
        QString title;
        Rendition image;
        bool current = false;
        std::function<void(Document&)> choose;
        /// Runs the model in use under this reading; empty where that would say nothing.
        std::function<Predictions(const Inspection&, const Model&, const Control&)> predict;
        QString answer;
    };

signals:
    void changed();

private:
    void refresh();
    void addAnswers(const InspectedSample& inspected);
    [[nodiscard]] bool hasAnswers() const;

    QPointer<Document> m_document;
    Subject m_subject = Subject::Layout;
    std::vector<Option> m_options;
    Sources m_sources;
    std::pair<std::shared_ptr<const Inspection>, Index> m_drawn;
    QString m_problem;
    Job m_job{Job::Lane::Files, [this](const QString& cause) {
                  m_problem = cause;
                  m_options.clear();
                  emit changed();
              }};
    /// The images stay, with no answers below them. The page's own answers say why.
    Job m_answersJob{Job::Lane::Files, [](const QString&) {}};
};

} // namespace ti::ui
