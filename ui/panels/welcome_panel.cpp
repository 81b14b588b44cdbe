#include "ui/panels/shared.hpp"

#include <QFile>
#include <QScrollArea>
#include <QToolButton>

namespace ti::ui {
namespace {

constexpr int kSide = 104;
constexpr int kColumns = 7;

struct Sample {
    const char* name;
    const char* title;
    const char* against = nullptr;
};

constexpr std::array kSamples{
    Sample{"healthy", "Healthy"},
    Sample{"bgr", "BGR"},
    Sample{"ambiguous", "Ambiguous layout"},
    Sample{"batch", "Batch, one bad item"},
    Sample{"labels", "Label map"},
    Sample{"from-cpp", "Python against C++", "healthy"},
    Sample{"non-finite", "NaN"},
    Sample{"scaled-twice", "Scaled twice"},
    Sample{"not-scaled", "Not scaled"},
    Sample{"standardized-twice", "Standardized twice"},
    Sample{"scrambled-axes", "Scrambled axes"},
    Sample{"wrong-row-length", "Wrong row length"},
    Sample{"wrapped-values", "Wrapped values"},
    Sample{"partly-filled", "Partly filled"},
};

Bytes bytesOf(const QString& name) {
    QFile file(":/samples/" + name + ".npz");
    return Bytes::owning(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string());
}

class WelcomePanel : public QWidget {
public:
    explicit WelcomePanel(Context context) {
        auto* gallery = new QGridLayout;
        for (const Sample& sample : kSamples) {
            auto* tile = new QToolButton;
            tile->setObjectName(sample.name);
            tile->setText(sample.title);
            tile->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
            tile->setAutoRaise(true);
            tile->setIconSize({kSide, kSide});
            tile->setMinimumSize(kSide + 28, kSide + 32);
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
                const Source source = Source::ofBytes(bytesOf(kSamples[at].name), kSamples[at].name);
                pictures[at] = thumbnailOf(
                    renditionOf(inspect(source.load(source.choose())), 0, {PreviewMode::AsModelSees}), 2 * kSide);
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
    Job m_job{Job::Lane::Files};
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
