#pragma once

#include "core/stats/histogram.hpp"

#include <QWidget>

class QCustomPlot;
class QCPItemText;

namespace ti::ui {

struct HistogramSeries {
    QString name;
    QColor colour;
    Histogram histogram;
    Moments moments;
    bool dashed = false;
};

struct ScatterSeries {
    QColor colour;
    QVector<double> x;
    QVector<double> y;
};

/// Histograms or a scatter plot in the palette's colours. The wheel zooms, a drag pans, a double click resets.
class Plot : public QWidget {
public:
    Plot();

    /// `bounds` are the values that the recipe gives for black and white.
    void showHistograms(std::vector<HistogramSeries> series, const std::vector<std::pair<double, QColor>>& bounds,
                        bool logCounts);
    void showScatter(const std::vector<ScatterSeries>& series, const QString& across, const QString& up);
    [[nodiscard]] const std::vector<HistogramSeries>& histograms() const { return m_histograms; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void clear();
    void applyPalette();
    void addMarks(const HistogramSeries& series, int row);
    void readOut(double value);
    void resetView();

    QCustomPlot* m_plot;
    QCPItemText* m_readout = nullptr;
    std::vector<HistogramSeries> m_histograms;
    std::pair<double, double> m_extent{0, 1};
};

} // namespace ti::ui
