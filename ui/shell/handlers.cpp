#include "ui/shell/handlers.hpp"

#include "core/base/text.hpp"
#include "core/io/formats.hpp"
#include "core/report/comparison_text.hpp"
#include "core/rules/import/presets.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/parts.hpp"

#include <QBuffer>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMimeData>
#include <QPointer>
#include <QUrl>

namespace ti::ui {
namespace {

QString openFilter() {
    QString extensions = qs(kDumpExtensions) + " .json";
    for (const Format& format : allFormats())
        extensions += " " + qs(format.extensions);
    return QObject::tr("Tensors, pictures and contracts (%1);;All files (*)").arg(extensions.replace(".", "*."));
}

class Handlers : public QObject {
public:
    Handlers(Context context, QWidget* window)
        : QObject(window), m_workspace(context.workspace), m_commands(context.commands), m_window(window) {
        connectFiles();
        connectReading();
        connectComparing();
        connectContracts();
    }

private:
    template <class Handler>
    void on(Command command, Handler handler) {
        m_commands.on(command, this, std::move(handler));
    }

    [[nodiscard]] Document& current() const { return *m_workspace.current(); }

    [[nodiscard]] Compared compared() const {
        return m_workspace.page() == Workspace::Page::Compare ? m_workspace.pairing()->compared() : Compared{};
    }

    [[nodiscard]] bool scanned() const {
        if (!current().content().complete)
            emit m_workspace.told(tr("Wait for the scan to finish."));
        return current().content().complete;
    }

    void save(const QString& title, const QString& suffix, const Workspace::Writer& writer) {
        askForPaths(m_window, title, "*." + suffix,
                    QFileInfo(current().origin().name).completeBaseName() + "-inspected." + suffix,
                    [this, writer](const QStringList& paths) { m_workspace.write(paths[0], writer); });
    }

    void stepFile(int step) {
        const auto& documents = m_workspace.documents();
        m_workspace.select(
            documents[(std::ranges::find(documents, &current()) - documents.begin() + step + std::ssize(documents)) %
                      std::ssize(documents)]);
    }

    void connectFiles() {
        on(Command::Open, [this] {
            askForPaths(m_window, tr("Open"), openFilter(), {},
                        [this](const QStringList& paths) { m_workspace.open(paths); });
        });
        on(Command::OpenDump, [this] {
            askForPaths(m_window, tr("Open as raw dump"), tr("All files (*)"), {},
                        [this](const QStringList& paths) { m_workspace.open(paths, {.dump = {.forced = true}}); });
        });
        on(Command::Paste, [this] {
            const QMimeData* data = QGuiApplication::clipboard()->mimeData();
            if (data == nullptr || !openMimeData(*data, m_workspace))
                emit m_workspace.rejected(tr("The clipboard holds no picture and no path."));
        });
        on(Command::Samples, [this] { m_workspace.showPage(Workspace::Page::Welcome); });
        on(Command::Reload, [this] { current().reload(); });
        on(Command::NextFile, [this] { stepFile(1); });
        on(Command::PreviousFile, [this] { stepFile(-1); });
        on(Command::Close, [this] { m_workspace.close(&current()); });
        on(Command::CloseAll, [this] {
            for (Document* document : std::vector(m_workspace.documents()))
                m_workspace.close(document);
        });
        on(Command::ExportNpy, [this] {
            save(tr("Export the tensor as read"), "npy",
                 [content = current().content()](const Inspector& inspector, const Path& path) {
                     inspector.saveNpy(path, *content.sample, content.inspection->choices);
                 });
        });
        on(Command::ExportHtml, [this] { exportHtml(); });
        on(Command::CopyReport, [this] {
            if (scanned())
                m_workspace.runOnce(
                    tr("Writing the report"),
                    [pair = compared().comparison, one = current().content(),
                     dialect = m_workspace.dialect()](const Control& control) {
                        return qs(pair ? comparisonText(*pair, dialect) : Inspector(control).reportText(one, dialect));
                    },
                    [this](const QString& text) {
                        QGuiApplication::clipboard()->setText(text);
                        emit m_workspace.told(tr("The report is copied."));
                    });
        });
        on(Command::NextDialect, [this] {
            m_workspace.setDialect(kDialects[(static_cast<std::size_t>(m_workspace.dialect()) + 1) % kDialects.size()]);
        });
    }

    void exportHtml() {
        if (!scanned())
            return;
        const Compared pair = compared();
        const std::string first =
            (pair.comparison ? m_workspace.pairing()->a() : current()).origin().name.toStdString();
        const std::string second = pair.comparison ? m_workspace.pairing()->b().origin().name.toStdString() : "";
        save(
            tr("Export a page for a bug report"), "html",
            [=, one = current().content(), item = current().view().item](const Inspector& inspector, const Path& path) {
                if (pair.comparison)
                    inspector.saveHtml(path, pair, first, second);
                else
                    inspector.saveHtml(path, one, first, item);
            });
    }

    void stepItem(Index step) {
        Document& document = m_workspace.page() == Workspace::Page::Compare ? m_workspace.pairing()->b() : current();
        if (!document.hasPicture())
            return;
        const ImageView& all = document.inspection()->view;
        document.changeView([&](ViewState& view) {
            view.highlight.reset();
            if (all.items() == 1 && showsPlanes(*document.inspection())) // The maps are what there is to step through.
                view.preview.channel = (view.preview.channel.value_or(0) + step + all.channels()) % all.channels();
            view.item = (view.item + step + all.items()) % all.items();
        });
    }

    void connectReading() {
        on(Command::NextItem, [this] { stepItem(1); });
        on(Command::PreviousItem, [this] { stepItem(-1); });
        on(Command::NextLayout, [this] {
            const std::vector<Layout> layouts = layoutsOfRank(current().inspection()->tensor.rank());
            current().changeChoices([&](Choices& choices) {
                const Layout shown = choices.layout.value_or(current().inspection()->layout());
                choices.layout = shown == layouts.front() ? layouts.back() : layouts.front();
            });
        });
        on(Command::OtherOrder, [this](bool other) {
            current().changeChoices([&](Choices& choices) { choices.otherMemoryOrder = other; });
        });
        on(Command::SwapChannels, [this] {
            current().changeChoices([&](Choices& choices) {
                const bool bgr = choices.order == ChannelOrder::Unknown ? current().inspection()->meaning.readsAsBgr()
                                                                        : choices.order == ChannelOrder::Bgr;
                choices.order = bgr ? ChannelOrder::Rgb : ChannelOrder::Bgr;
            });
        });
        on(Command::ResetReading,
           [this] { current().changeChoices([](Choices& choices) { choices = {.recipe = choices.recipe}; }); });
        on(Command::AdjustDump, [this] { showDumpDialog(current(), m_window); });
        on(Command::Overlay, [this] { chooseOverlay(); });
    }

    void chooseOverlay() {
        constexpr qsizetype kMostOffered = 30;
        QStringList names{tr("No label map")};
        std::vector<std::pair<SourcePtr, const Entry*>> maps;
        for (const Document* document : m_workspace.documents()) {
            const auto& source = document->content().source;
            for (const Entry& entry : source ? std::span<const Entry>(source->entries()) : std::span<const Entry>()) {
                const bool known =
                    &entry == document->content().entry && document->inspection()->meaning.is(Kind::Labels);
                if (&entry == current().content().entry || entry.shape.size() < 2 || (isFloat(entry.dtype) && !known) ||
                    names.size() > kMostOffered)
                    continue;
                names << document->origin().name + " " + qs(entry.name + " " + shapeText(entry.shape));
                maps.emplace_back(source, &entry);
            }
        }
        if (maps.empty())
            emit m_workspace.told(tr("Open a file with integer labels first, then lay it over this one."));
        const auto lay = [this, maps, document = QPointer(&current())](int index) {
            const auto work = [maps, index](const Control& control) -> std::optional<Examined> {
                if (index == 0 || elementCount(maps[index - 1].second->shape) == 0)
                    return std::nullopt;
                const Inspector inspector(control);
                return inspector.inspect(inspector.load(maps[index - 1].first, *maps[index - 1].second));
            };
            m_workspace.runOnce(tr("Reading the labels"), work, [document](const std::optional<Examined>& labels) {
                if (document)
                    document->changeView([&](ViewState& view) { view.labels = labels; });
            });
        };
        if (maps.size() > 1)
            askForChoice(m_window, names, lay);
        else
            lay(maps.empty() || current().view().labels ? 0 : 1);
    }

    void connectComparing() {
        const auto fromFile = [this] {
            askForPaths(m_window, tr("Compare with"), openFilter(), {},
                        [this](const QStringList& paths) { m_workspace.openAgainstCurrent(paths[0]); });
        };
        on(Command::CompareFile, fromFile);
        on(Command::CompareOpen, [this, fromFile] {
            QStringList names;
            std::vector<QPointer<Document>> others;
            for (Document* document : m_workspace.documents()) {
                if (document == &current())
                    continue;
                names << tr("Against %1").arg(document->origin().name);
                others.emplace_back(document);
            }
            askForChoice(m_window, names << tr("Against a file..."),
                         [this, fromFile, others, a = QPointer(&current())](int index) {
                             if (index == std::ssize(others))
                                 fromFile();
                             else if (a && others[index])
                                 m_workspace.compare(*a, *others[index]);
                         });
        });
        on(Command::SwapSides, [this] { m_workspace.compare(m_workspace.pairing()->b(), m_workspace.pairing()->a()); });
        on(Command::EndComparison, [this] { m_workspace.endComparison(); });
    }

    void learnFrom(const std::vector<Document*>& documents) {
        std::vector<std::pair<SamplePtr, Choices>> examples;
        for (const Document* document : documents) {
            const Document::Content& content = document->content();
            if (!content.source)
                continue;
            // Every entry is learnt, and the user's choices were made for the one in front.
            const auto whole = std::make_shared<const Sample>(content.source);
            examples.emplace_back(whole, content.entry == &whole->main() ? content.inspection->choices : Choices{});
        }
        const auto work = [examples](const Control& control) {
            return Inspector(control).learn(std::ssize(examples), [&](Index number) { return examples[number]; });
        };
        m_workspace.runOnce(tr("Learning a contract"), work,
                            [this](const Contract& contract) { showContractForm(m_workspace, contract, m_window); });
    }

    void connectContracts() {
        on(Command::OpenContract, [this] {
            askForPaths(m_window, tr("Open a contract or a model's config"), "JSON (*.json)", {},
                        [this](const QStringList& paths) { m_workspace.open(paths); });
        });
        on(Command::Preset, [this] {
            const QStringList names = qs(joined(presetNames(), " ")).split(' ');
            askForChoice(m_window, names, [this, names](int index) {
                m_workspace.setContract(std::make_shared<const Contract>(presetNamed(names[index].toStdString())),
                                        names[index]);
            });
        });
        on(Command::LearnContract, [this] { learnFrom({&current()}); });
        on(Command::LearnFromAll, [this] { learnFrom(m_workspace.documents()); });
        on(Command::EditContract, [this] { showContractForm(m_workspace, *m_workspace.contract(), m_window); });
        on(Command::SaveContract, [this] { askToSaveContract(m_workspace, m_window); });
        on(Command::RemoveContract, [this] { m_workspace.setContract(nullptr, {}); });
        on(Command::Audit, [this] {
            askForPaths(m_window, tr("Audit a folder"), {}, {},
                        [this](const QStringList& paths) { m_workspace.auditFolder(paths[0]); });
        });
    }

    Workspace& m_workspace;
    const Commands& m_commands;
    QWidget* m_window;
};

} // namespace

void connectHandlers(Context context, QWidget* window) {
    new Handlers(context, window);
}

bool isAvailable(const CommandInfo& info, const Workspace& workspace) {
    const Document* document = workspace.current();
    const bool read = document != nullptr && document->inspection() != nullptr;
    if (info.command == Command::Close || info.command == Command::CloseAll || info.command == Command::NextFile ||
        info.command == Command::PreviousFile)
        return document != nullptr;
    if (info.command == Command::AdjustDump)
        return read && document->content().source->isDump();
    switch (info.needs) {
    case Needs::Document: return read;
    case Needs::Picture:
        return read && document->hasPicture() &&
               (workspace.page() == Workspace::Page::Tensor || workspace.page() == Workspace::Page::Compare);
    case Needs::TensorPage: return read && workspace.page() == Workspace::Page::Tensor;
    case Needs::ComparePage: return workspace.page() == Workspace::Page::Compare;
    case Needs::Contract: return workspace.contract() != nullptr;
    default: return true;
    }
}

QStringList pathsIn(const QMimeData& data) {
    constexpr qsizetype kLongestText = 1 << 16; // More than this is prose, not paths.
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << localPathOf(url);
    if (data.hasUrls() || data.hasImage() || data.text().size() > kLongestText)
        return paths;
    for (QString line : data.text().split('\n')) {
        line = line.trimmed();
        if (line.size() > 1 && line.front() == line.back() && QString("'\"").contains(line.front()))
            line = line.mid(1, line.size() - 2);
        if (line.startsWith("file:"))
            paths << localPathOf(QUrl(line));
        else if (line.startsWith("~/"))
            paths << QDir::homePath() + line.mid(1);
        else if (!line.isEmpty())
            paths << line;
    }
    return paths;
}

bool openMimeData(const QMimeData& data, Workspace& workspace) {
    if (const QStringList paths = pathsIn(data); !paths.isEmpty()) {
        workspace.open(paths);
        return true;
    }
    if (!data.hasImage())
        return false;
    const auto encode = [image = qvariant_cast<QImage>(data.imageData())](const Control&) {
        QBuffer png;
        image.save(&png, "PNG", 90); // High "quality" is light compression.
        return Bytes::owning(png.data().toStdString());
    };
    workspace.runOnce(QObject::tr("Pasting"), encode, [&workspace](const Bytes& bytes) {
        workspace.select(
            &workspace.openBytes(QObject::tr("Pasted at %1").arg(QTime::currentTime().toString("hh:mm:ss")), bytes));
    });
    return true;
}

} // namespace ti::ui
