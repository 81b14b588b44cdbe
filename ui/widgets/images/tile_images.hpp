#pragma once

#include "ui/jobs/job.hpp"
#include "ui/scenes/tiles.hpp"

#include <map>

namespace ti::ui {

/// Caches the images of the visible tiles. They are drawn in the background, first at a low resolution.
class TileImages : public QObject {
    Q_OBJECT
public:
    /// `keep` shows the present images until the new ones are drawn.
    void setTiles(const Tiles& tiles, bool keep);
    /// Requests these tiles and drops all others from the cache. `box` is in device pixels.
    void request(std::vector<Index> tiles, QSize box);
    /// Returns null if the tile is not drawn yet. A null QImage means that the tile has nothing to show.
    [[nodiscard]] const QImage* find(Index tile) const;

signals:
    void drawn();
    void failed(const QString& cause);

private:
    enum class Quality : std::uint8_t { Outdated, Rough, Fine };
    struct Image {
        QImage image;
        Quality quality = Quality::Outdated;
    };

    [[nodiscard]] std::vector<Index> tilesBelow(Quality quality) const;
    void outdate();
    void drawMore();

    Tiles m_tiles;
    std::vector<Index> m_wanted;
    QSize m_box;
    std::map<Index, Image> m_images;
    Index m_version = 0;
    Quality m_drawing = Quality::Rough;
    std::unique_ptr<Job> m_job;
};

} // namespace ti::ui
