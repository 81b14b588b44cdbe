#pragma once

#include "ui/state/document.hpp"

#include <QTimer>

#include <map>

namespace ti::ui {

/// The model that every tensor is held to. What was worked out about one is remembered while its files stay the same,
/// and it is read again when they change.
class ModelInUse : public QObject {
    Q_OBJECT
public:
    ModelInUse();

    /// Null if there is none.
    [[nodiscard]] const ModelPtr& get() const { return m_model; }
    /// The name of one that is being read; else empty.
    [[nodiscard]] const QString& awaited() const { return m_awaited; }

    /// It is tried on those of `images` that are photos too. Until it has been read, and if it cannot be, the last
    /// stays.
    void open(const QString& path, const std::vector<Origin>& images);
    void remove();

signals:
    void changed();
    void awaitedChanged();
    void opened(const QString& path);
    /// The cause is empty if the user cancelled.
    void failed(const QString& cause);

private:
    struct Known {
        Model model; ///< Its runner is shared with the copy in use.
        std::vector<FileStamp> stamps;
    };

    /// What the last model was read from. It is watched even while it cannot be read, as when it is half written.
    struct Watched {
        QString path;
        std::vector<Origin> images;
        std::vector<Path> files;
        std::vector<FileStamp> stamps;
    };

    void await(const QString& name);
    void putAside();
    void poll();

    ModelPtr m_model;
    QString m_awaited;
    std::map<QString, Known> m_known;
    std::optional<Watched> m_watched;
    QTimer m_pollTimer;
    Job m_pollJob{Job::Lane::Files, [this](const QString& cause) { emit failed(cause); }};
    Job m_job{Job::Lane::Files, [this](const QString& cause) {
                  await({});
                  emit failed(cause);
              }};
};

} // namespace ti::ui
