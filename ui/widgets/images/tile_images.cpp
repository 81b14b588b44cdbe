#include "ui/widgets/images/tile_images.hpp"

#include "core/platform/parallel.hpp"
#include "ui/scenes/sampling.hpp"

namespace ti::ui {

void TileImages::setTiles(const Tiles& tiles, bool keep) {
    if (!m_job || !keep)
        m_job = std::make_unique<Job>(tiles.slow ? Job::Pool::General : Job::Pool::Drawing,
                                      [this](const QString& cause) { emit failed(cause); });
    m_tiles = tiles;
    if (!keep) {
        m_images.clear();
        m_wanted.clear();
    }
    outdate();
}

void TileImages::outdate() {
    ++m_version;
    for (auto& [tile, image] : m_images)
        image.quality = Quality::Outdated;
}

void TileImages::request(std::vector<Index> tiles, QSize box) {
    m_wanted = std::move(tiles);
    if (std::exchange(m_box, box) != box)
        outdate();
    std::erase_if(m_images, [this](const auto& kept) { return !std::ranges::binary_search(m_wanted, kept.first); });
    // Scrolling requests images faster than they are drawn. Cancelling each rough pass for the next would show none.
    const bool mustFinishPass = m_drawing == Quality::Rough || m_tiles.slow;
    if (m_job && m_job->running() && mustFinishPass)
        return;
    if (m_job)
        drawMore();
}

const QImage* TileImages::find(Index tile) const {
    const auto found = m_images.find(tile);
    return found == m_images.end() ? nullptr : &found->second.image;
}

std::vector<Index> TileImages::tilesBelow(Quality quality) const {
    std::vector<Index> tiles;
    for (const Index tile : m_wanted)
        if (const auto found = m_images.find(tile); found == m_images.end() || found->second.quality < quality)
            tiles.push_back(tile);
    return tiles;
}

void TileImages::drawMore() {
    // Slow tiles are drawn in small groups, so that they appear row by row.
    constexpr std::size_t kFilesInRound = 6;
    std::vector<Index> tiles = m_tiles.slow ? std::vector<Index>() : tilesBelow(Quality::Rough);
    m_drawing = tiles.empty() ? Quality::Fine : Quality::Rough;
    if (tiles.empty())
        tiles = tilesBelow(Quality::Fine);
    if (tiles.empty())
        return m_job->stop();
    if (m_tiles.slow)
        tiles.resize(std::min(tiles.size(), kFilesInRound));
    const double roughScale =
        std::sqrt(kFirstFrameSamples / static_cast<double>(tiles.size()) / m_box.width() / m_box.height());
    // Taking two samples per screen pixel and averaging them reduces aliasing in a downscaled photo.
    const QSize sampled = m_drawing == Quality::Fine ? 2 * m_box : m_box * std::min(roughScale, 1.0);
    const auto work = [draw = m_tiles.draw, tiles, sampled, box = m_box](const Control& control) {
        std::vector<QImage> images(tiles.size());
        parallelFor(std::ssize(tiles), control, [&](Index at) {
            QImage& image = images[at] = draw(tiles[at], sampled.expandedTo({1, 1}));
            image.convertTo(QImage::Format_ARGB32_Premultiplied);
            if (image.width() > box.width() || image.height() > box.height())
                image = image.scaled(box, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        });
        return images;
    };
    m_job->start({}, work, [this, tiles, version = m_version, quality = m_drawing](const std::vector<QImage>& images) {
        for (std::size_t at = 0; at < tiles.size(); ++at)
            m_images[tiles[at]] = {images[at], version == m_version ? quality : Quality::Outdated};
        drawMore();
        emit drawn();
    });
}

} // namespace ti::ui
