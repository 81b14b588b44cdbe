#include "core/inspector/inspector.hpp"
#include "core/platform/mapping.hpp"
#include "core/render/contact_sheet.hpp"
#include "core/render/rendition.hpp"
#include "tests/support/tensors.hpp"
#include "tests/support/tinspect.hpp"

#include <csignal>

using namespace ti;
using namespace ti::test;

namespace {

/// Two files as the window holds them, from before B changed.
struct Opened {
    Inspector inspector;
    InspectedSample a;
    InspectedSample b;
    Compared compared;
    Path out;
};

using UseCase = void (*)(const Opened&);

const std::map<QString, UseCase> kUseCases{
    {"load", [](const Opened& it) { static_cast<void>(it.inspector.load(it.b.sources()[0])); }},
    {"inspectQuickly", [](const Opened& it) { static_cast<void>(Inspector::inspectQuickly(it.b.sample)); }},
    {"inspect", [](const Opened& it) { static_cast<void>(it.inspector.inspect(it.b.sample)); }},
    {"report", [](const Opened& it) { static_cast<void>(it.inspector.reportText(it.b, Dialect::NumPy)); }},
    {"compare", [](const Opened& it) { static_cast<void>(it.inspector.compare(it.a, it.b)); }},
    {"compare files",
     [](const Opened& it) {
         it.inspector.compare(it.a.sources()[0], it.b.sources()[0], {},
                              [](const EntryComparison&) { QFAIL("A result was handed over."); });
     }},
    {"check",
     [](const Opened& it) { throw InputError(it.inspector.check(*it.b.sample, Contract{{TensorRules()}}).reason); }},
    {"learn",
     [](const Opened& it) {
         static_cast<void>(it.inspector.learn(1, [&](Index) { return std::pair(it.b.sample, Choices{}); }));
     }},
    {"npy", [](const Opened& it) { it.inspector.saveNpy(it.out, *it.b.sample, {}); }},
    {"png",
     [](const Opened& it) {
         it.inspector.save(it.out, OutputKind::Image, it.b.sources(),
                           [&] { return pngOf({renditionOf(*it.b.inspection, 0, {})}); });
     }},
    {"html", [](const Opened& it) { it.inspector.saveHtml(it.out, it.b, "b"); }},
    {"comparison html", [](const Opened& it) { it.inspector.saveHtml(it.out, it.compared, "a", "b"); }},
};

bool handlesBusErrors() {
    struct sigaction action {};
    sigaction(SIGBUS, nullptr, &action);
    return action.sa_handler != SIG_DFL;
}

} // namespace

class ChangedFileTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] Path pathTo(const char* name) const { return (m_fixtures / name).toStdString(); }

    Opened openPair() {
        m_fixtures.call("write_pair");
        const Inspector inspector;
        const InspectedSample a = inspector.inspect(inspector.load(inspector.open(pathTo("a.npy"))));
        const InspectedSample b = inspector.inspect(inspector.load(inspector.open(pathTo("b.npy"))));
        return {.inspector = inspector, .a = a, .b = b, .compared = inspector.compare(a, b), .out = pathTo("out")};
    }

    void verifyNothingWasWritten() {
        QCOMPARE(m_fixtures.read("out"), "");
        QCOMPARE(stringsOf(m_fixtures.call("files")), QStringList({"a.npy", "b.npy", "out"}));
    }

private slots:
    // First, since the handler stays once it is installed.
    void theLibraryLeavesSignalsAloneAndReadsFilesWhole() {
        std::signal(SIGBUS, SIG_DFL); // Qt Test and the sanitizers have their own.
        const Opened opened = openPair();
        QVERIFY(!handlesBusErrors());
        m_fixtures.call("change", {"truncated"});
        opened.inspector.saveNpy(opened.out, *opened.b.sample, {});
        QVERIFY(m_fixtures.call("output_is_the_batch").toBool());
        Mapping::enable();
        QVERIFY(handlesBusErrors());
    }

    void noUseCaseGivesAResult_data() {
        QTest::addColumn<QString>("how");
        QTest::addColumn<QString>("useCase");
        for (const QString how : {"truncated", "rewritten"})
            for (const auto& [name, run] : kUseCases)
                QTest::newRow(qPrintable(how + ", " + name)) << how << name;
    }

    void noUseCaseGivesAResult() {
        QFETCH(QString, how);
        QFETCH(QString, useCase);
        Mapping::enable();
        const Opened opened = openPair();
        m_fixtures.call("change", {how});
        QCOMPARE(rejectionOf([&] { kUseCases.at(useCase)(opened); }),
                 m_fixtures / "b.npy: it changed while it was being read, so nothing from it was shown or saved");
        verifyNothingWasWritten();
    }

    void anExportDuringARewriteLeavesNoMixedFile_data() { addRows(QJsonArray{"truncated", "rewritten"}); }

    void anExportDuringARewriteLeavesNoMixedFile() {
        QFETCH(QString, name);
        Mapping::enable();
        m_fixtures.call("write_pair");
        m_fixtures.call("large_file");
        const SamplePtr sample = Inspector().load(Inspector().open(pathTo("b.npy")));
        const Inspector interrupted({.progress = [&](double share) {
            if (share > 0)
                m_fixtures.call("change", {name});
        }});
        QVERIFY(rejectionOf([&] { return interrupted.saveNpy(pathTo("out"), *sample, {}); }).contains("it changed"));
        verifyNothingWasWritten();
    }

    void aFileThatIsReplacedStaysWhole() {
        Mapping::enable();
        const Opened opened = openPair();
        m_fixtures.call("replace_by_rename");
        opened.inspector.saveNpy(opened.out, *opened.b.sample, {});
        QVERIFY(m_fixtures.call("output_is_the_batch").toBool());
    }
};

QTEST_GUILESS_MAIN(ChangedFileTest)
#include "changed_file_test.moc"
