// Levels of detail, and the nodes whose children are in other files.
#include "Parts.h"

#include "osgDB/serialization/FileFormat.h"

#include <osg/PagedLOD>
#include <osg/ProxyNode>

namespace osgDB::dotosg
{

namespace
{

const Names rangeModes = NAMES(osg::LOD::RangeMode, DISTANCE_FROM_EYE_POINT, PIXEL_SIZE_ON_SCREEN);
const Names loadingModes = NAMES(osg::ProxyNode::LoadingExternalReferenceMode, LOAD_IMMEDIATELY,
                                 DEFER_LOADING_TO_DATABASE_PAGER, NO_AUTOMATIC_LOADING);

template<class Centered> void userCenter(Fields& io, Centered& self)
{
    if (io.reading() ? io.at("Center") : self.getCenterMode() != self.USE_BOUNDING_SPHERE_CENTER)
    {
        typename Centered::vec_type center;
        if (io.writing()) center = self.getCenter();
        if (io.field("Center", {center})) self.setCenter(center);
    }
    LOST(self.getCenterMode() == self.UNION_OF_BOUNDING_SPHERE_AND_USER_DEFINED,
         "a bound that joins the user's with that of the children");
}

void ranges(Fields& io, osg::LOD& self)
{
    osg::LOD::RangeList list;
    if (io.writing()) list = self.getRangeList();
    io.list("RangeList", io.Counted, list, [&](osg::LOD::MinMaxPair& range) {
        io.values({range.first, range.second});
    });
    if (io.writing()) return;

    // In the old form each level starts where the one before it ends.
    if (std::vector<float> limits; io.list("Ranges", io.Counted, limits))
        for (std::size_t i = 1; i < limits.size(); ++i) list.emplace_back(limits[i - 1], limits[i]);
    for (unsigned int i = 0; i < list.size(); ++i) self.setRange(i, list[i].first, list[i].second);
}

RECORD(osg, LOD, "Object Node LOD Group")
{
    userCenter(io, self);
    FIELD("Radius", Radius);
    CHOICE("RangeMode", RangeMode, rangeModes);
    ranges(io, self);
}

template<class Paged> void fileNames(Fields& io, Paged& self)
{
    std::vector<std::string> names;
    for (unsigned int i = 0; io.writing() && i < self.getNumFileNames(); ++i)
        names.push_back(io.out().getFileNameForOutput(self.getFileName(i)));
    const auto each = [&](std::string& name) { io.values({spelt(io.reading() ? Value::Word : Value::Quoted, name)}); };
    if (!io.list("FileNameList", io.Counted, names, each)) return;
    for (unsigned int i = 0; i < names.size(); ++i) self.setFileName(i, names[i]);
}

/// The children in the record are numbered from 0, so it has to hold all up to the last one that has no file.
template<class Paged> unsigned int numInlineChildren(const Paged& self)
{
    unsigned int count = 0;
    for (unsigned int i = 0; i < self.getNumChildren(); ++i)
        if (i >= self.getNumFileNames() || self.getFileName(i).empty()) count = i + 1;
    return count;
}

template<class Paged> void startInFolderOfFile(Fields& io, Paged& self)
{
    if (io.isFirstPass() && io.options() && !io.options()->getDatabasePathList().empty())
        self.setDatabasePath(io.options()->getDatabasePathList().front());
}

bool hasPagingSettings(const osg::PagedLOD& self)
{
    for (unsigned int i = 0; i < self.getNumFileNames(); ++i)
        if (self.getPriorityOffset(i) != 0 || self.getPriorityScale(i) != 1 || self.getMinimumExpiryTime(i) != 0 ||
            self.getMinimumExpiryFrames(i) != 0)
            return true;
    return false;
}

RECORD(osg, PagedLOD, "Object Node LOD PagedLOD")
{
    startInFolderOfFile(io, self);
    if (io.reading() || !self.getDatabasePath().empty()) SPELT("DatabasePath", DatabasePath, Word);
    FIELD("NumChildrenThatCannotBeExpired", NumChildrenThatCannotBeExpired);
    FIELD("DisableExternalChildrenPaging", DisableExternalChildrenPaging);
    fileNames(io, self);
    children(io, self, io.writing() ? numInlineChildren(self) : 0);
    LOST(self.getCenterMode() == self.USE_BOUNDING_SPHERE_CENTER, "a centre that follows the bound of a PagedLOD");
    LOST(hasPagingSettings(self), "a PagedLOD's priorities and expiry limits");
}

/// A file that cannot be read leaves an empty node if others follow it, so that each child stays with its name.
void loadProxyChildren(Fields& io, osg::ProxyNode& self)
{
    if (self.getLoadingExternalReferenceMode() != self.LOAD_IMMEDIATELY) return;
    for (unsigned int i = self.getNumChildren(); i < self.getNumFileNames(); ++i)
    {
        const osg::ref_ptr<osg::Node> child =
            self.getFileName(i).empty() ? nullptr : io.in().readNode(self.getFileName(i));
        if (!child) continue;
        while (self.getNumChildren() < i) self.addChild(new osg::Node);
        self.addChild(child.get());
    }
}

RECORD(osg, ProxyNode, "Object Node ProxyNode")
{
    startInFolderOfFile(io, self);
    if (io.isFirstPass())
    {
        self.setCenterMode(self.USE_BOUNDING_SPHERE_CENTER);
        io.later("load", [&self](Fields& fields) { loadProxyChildren(fields, self); });
    }
    userCenter(io, self);
    CHOICE("ExtRefMode", LoadingExternalReferenceMode, loadingModes);
    FIELD("Radius", Radius);
    fileNames(io, self);
    if (io.reading()) return children(io, self, 0);
    const bool embedsAll = !serialization::optionValue(io.options(), "includeExternalReferences").empty();
    children(io, self, embedsAll ? self.getNumChildren() : numInlineChildren(self));
}

} // namespace

} // namespace osgDB::dotosg
