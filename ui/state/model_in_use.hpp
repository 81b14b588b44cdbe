#pragma once

#include "ui/state/document.hpp"

#include <QTimer>

#include <map>

namespace ti::ui {

/// The model that every tensor is checked against. Its analysis is cached while its files stay the same, and is
/// repeated when they change.
class ModelInUse : public QObject {
    Q_OBJECT
public:
    ModelInUse();

    /// Returns null if no model is in use.
    [[nodiscard]] const ModelPtr& get() const { return m_model; }
    /// Returns the name of the model that is being loaded, or an empty string.
    [[nodiscard]] const QString& loadingName() const { return m_loadingName; }
    [[nodiscard]] bool isLoadedOrLoading() const { return m_model || !m_loadingName.isEmpty(); }

    /// Loads a model in the background, and also runs it on any photos among `images`. The previous model stays in use
    /// until that succeeds.
    void open(const QString& path, const std::vector<Origin>& images);
    void remove();

signals:
    /// Another model, or none, is in use.
    void replaced();
    /// The model was replaced, or loading one has started or stopped.
    void changed();
    void opened(const QString& path);
    /// The cause is empty if the user cancelled.
    void failed(const QString& cause);

private:
    struct CachedModel {
        Model model; ///< Its runner is shared with the copy in use.
        std::vector<FileStamp> stamps;
    };

    /// The files of the latest model. They are watched even while they cannot be read, for example when half written.
    struct Watched {
        QString path;
        std::vector<Origin> images;
        std::vector<Path> files;
        std::vector<FileStamp> stamps;
    };

    void setLoadingName(const QString& name);
    void unload();
    void poll();

    ModelPtr m_model;
    QString m_loadingName;
    std::map<QString, CachedModel> m_cache;
    std::optional<Watched> m_watched;
    QTimer m_pollTimer;
    Job m_pollJob{Job::Pool::General, [this](const QString& cause) { emit failed(cause); }};
    Job m_job{Job::Pool::General, [this](const QString& cause) {
                  setLoadingName({});
                  emit failed(cause);
              }};
};

} // namespace ti::ui
