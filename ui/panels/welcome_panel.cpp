#include "core/base/parallel.hpp"
#include "ui/panels/shared.hpp"

#include <QFile>
#include <QScrollArea>
#include <QToolButton>

namespace ti::ui {
namespace {

constexpr int kSampleSide = 104;
constexpr int kColumns = 7;

struct GalleryEntry {
    const char* name;
    const char* title;
    const char* against = nullptr;
};

constexpr std::array kSamples{
    GalleryEntry{"healthy", "Healthy"},
    GalleryEntry{"bgr", "BGR"},
    GalleryEntry{"ambiguous", "Ambiguous layout"},
    GalleryEntry{"batch", "Batch, one bad item"},
    GalleryEntry{"labels", "Label map"},
    GalleryEntry{"from-cpp", "Python against C++", "healthy"},
    GalleryEntry{"non-finite", "NaN"},
    GalleryEntry{"scaled-twice", "Scaled twice"},
    GalleryEntry{"not-scaled", "Not scaled"},
    GalleryEntry{"standardized-twice", "Standardized twice"},
    GalleryEntry{"scrambled-axes", "Scrambled axes"},
    GalleryEntry{"wrong-row-length", "Wrong row length"},
    GalleryEntry{"wrapped-values", "Wrapped values"},
    GalleryEntry{"partly-filled", "Partly filled"},
};

Bytes bytesOf(const QString& name) {
    QFile file(":/samples/" + name + ".npz");
    return Bytes::owning(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string());
}

class WelcomePanel : public QWidget {
public:
    explicit WelcomePanel(Context context)
        : m_job(Job::Lane::Files,
                [&workspace = context.workspace](const QString& cause) { emit workspace.rejected(cause); }) {
        auto* gallery = new QGridLayout;
        for (const GalleryEntry& sample : kSamples) {
            auto* tile = new QToolButton;
            tile->setObjectName(sample.name);
            tile->setText(sample.title);
            tile->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
            tile->setAutoRaise(true);
            tile->setIconSize({kSampleSide, kSampleSide});
            tile->setMinimumSize(kSampleSide + 28, kSampleSide + 32);
            connect(tile, &QToolButton::clicked, this, [&workspace = context.workspace, sample] {
                const auto open = [&](const QString& name) -> Document& {
                    return workspace.openBytes(name + ".npz", bytesOf(name));
                };
                Document* reference = sample.against != nullptr ? &open(sample.against) : nullptr;
                reference != nullptr ? workspace.compare(*reference, open(sample.name))
                                     : workspace.select(&open(sample.name));
            });
            gallery->addWidget(tile, static_cast<int>(m_tiles.size()) / kColumns,
                               static_cast<int>(m_tiles.size()) % kColumns);
            m_tiles.push_back(tile);
        }
        auto* layout = new QVBoxLayout(this);
        const auto centred = [&](const QString& text, Type type) {
            QLabel* line = label(text, type);
            line->setAlignment(Qt::AlignCenter);
            layout->addWidget(line);
        };
        layout->setSpacing(12);
        layout->addStretch();
        centred(tr("Drop a tensor or a picture here"), Type::Headline);
        centred(tr(".npy, .npz, .pt, .safetensors, ONNX, a raw dump, or PNG, JPEG, TIFF and other pictures.\n"
                   "Drop two to compare them, a contract or model config to check them, or a folder to audit it."),
                Type::Body);
        layout->addLayout(row({nullptr, button(context.commands[Command::Open], tr("Open...")),
                               button(context.commands[Command::Paste], tr("Paste")), nullptr}));
        layout->addSpacing(18);
        centred(tr("Or try a sample, shown here as its model would see it"), Type::Strong);
        QHBoxLayout* middle = row({nullptr, nullptr});
        middle->insertLayout(1, gallery);
        layout->addLayout(middle);
        layout->addStretch();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        if (!m_tiles.front()->icon().isNull())
            return;
        const auto work = [](const Control& control) {
            std::vector<QImage> pictures(kSamples.size());
            parallelFor(std::ssize(pictures), control, [&](Index at) {
                const Inspector inspector(control.silent());
                const Examined examined =
                    inspector.inspect(inspector.load(inspector.open(bytesOf(kSamples[at].name), kSamples[at].name)));
                pictures[at] =
                    thumbnailOf(renditionOf(*examined.inspection, 0, {PreviewMode::AsModelSees}), 2 * kSampleSide);
            });
            return pictures;
        };
        m_job.start({}, work, [this](const std::vector<QImage>& pictures) {
            for (std::size_t at = 0; at < pictures.size(); ++at)
                m_tiles[at]->setIcon(QPixmap::fromImage(pictures[at]));
        });
    }

private:
    std::vector<QToolButton*> m_tiles;
    Job m_job;
};

} // namespace

QWidget* makeWelcomePanel(Context context) {
    auto* layout = new QVBoxLayout;
    layout->addWidget(new WelcomePanel(context));
    QScrollArea* area = scrolling(layout);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    return area;
}

} // namespace ti::ui
