#include "core/inspector/inspector.hpp"
#include "core/platform/mapping.hpp"
#include "core/stats/tiling.hpp"
#include "tests/support/tinspect.hpp"

using namespace ti;
using namespace ti::test;

/// Nothing here is timed: the work is told to stop at its first report from part way through.
class CancelTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};
    std::stop_source m_stop;
    std::atomic<int> m_reportsAfterStop = 0;

    [[nodiscard]] Path pathTo(const QString& name) const { return (m_fixtures / name).toStdString(); }

    Inspector stoppedPartWay() {
        m_stop = {};
        m_reportsAfterStop = 0;
        const auto progress = [this](double share) {
            m_reportsAfterStop += m_stop.stop_requested() ? 1 : 0;
            if (share > 0 && share < 1)
                m_stop.request_stop();
        };
        return Inspector({m_stop.get_token(), progress});
    }

private slots:
    // Before mapping is enabled, so that the file is read.
    void readingAFileStops() {
        const Path path = pathTo(m_fixtures.text("make", {"stored zip"}));
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(stoppedPartWay().open(path)));
    }

    void decodingStops_data() { addRows(m_fixtures.call("names")); }

    void decodingStops() {
        QFETCH(QString, name);
        Mapping::enable();
        const Path path = pathTo(m_fixtures.text("make", {name}));
        const Inspector inspector = stoppedPartWay();
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(inspector.load(inspector.open(path))));
        QCOMPARE(m_reportsAfterStop.load(), 0);
    }

    void aLargeMemberThatCouldBeStoppedIsReadWhole() {
        const std::stop_source never;
        const Inspector inspector({never.get_token()});
        const SamplePtr sample = inspector.load(inspector.open(pathTo(m_fixtures.text("make", {"deflated zip"}))));
        QCOMPARE(sample->tensor(sample->main()).size(), m_fixtures.call("size_of_large_member").toInteger());
    }

    void aCheckStops() {
        const Sample sample(Inspector().open(pathTo(m_fixtures.text("masked_sample"))));
        const Contract contract = Inspector::openContract(pathTo("contract_v1.json"));
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(stoppedPartWay().check(sample, contract)));
    }

    void aRulesSearchThroughTheElementsStops() {
        m_stop = {};
        Index looked = 0;
        const auto stopAtOnce = [&](double) {
            m_stop.request_stop();
            return ++looked < 0;
        };
        const Tensor tensor = Tensor::ofFloats(std::vector<float>(1000), {100, 10});
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(findFirst(tensor, 0, stopAtOnce, {m_stop.get_token()})));
        QCOMPARE(looked, 10);
    }

    void aStoppedExportLeavesNoFile() {
        const SamplePtr sample = Inspector().load(Inspector().open(pathTo(m_fixtures.text("make", {"stored zip"}))));
        QVERIFY_THROWS_EXCEPTION(Cancelled, stoppedPartWay().saveNpy(pathTo("out.npy"), *sample, {}));
        QCOMPARE(QDir(m_fixtures / ".").entryList({"out.npy", "*.part"}, QDir::Files | QDir::Hidden), QStringList());
    }
};

QTEST_GUILESS_MAIN(CancelTest)
#include "cancel_test.moc"
