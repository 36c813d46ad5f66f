// Levels of detail, and the nodes whose children are in other files.
#include "Parts.h"

#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

namespace ive
{

namespace
{

using FileNames = std::vector<std::string>;

/// Reading sets the centre last, which makes it the user's: the children that would give one may not be loaded.
template<class Paged> void pagedCenter(Transfer& io, Paged& self)
{
    CHOICE(CenterMode, self.UNION_OF_BOUNDING_SPHERE_AND_USER_DEFINED);
    if (vec3 center = io.writing() ? vec3(self.getCenter()) : vec3(); io.field<vec3>(center)) self.setCenter(center);
    LOST(self.getCenterMode() == self.USE_BOUNDING_SPHERE_CENTER, "a centre that follows the bound of a paged node");
}

void rangeList(Transfer& io, osg::LOD& self)
{
    osg::LOD::RangeList read;
    io.list(self.getRangeList(), [&](osg::LOD::MinMaxPair range) {
        io.field<f32>(range.first);
        if (io.field<f32>(range.second)) read.push_back(range);
    });
    if (io.reading()) self.setRangeList(read);
}

template<class Paged> FileNames fileNamesOf(const Paged& node)
{
    FileNames names;
    for (u32 i = 0; i < node.getNumFileNames(); ++i) names.push_back(node.getFileName(i));
    return names;
}

template<class Paged> void fileNameList(Transfer& io, Paged& self, const FileNames& names)
{
    u32 i = 0;
    io.list(names, [&](std::string name) {
        if (io.field<str>(name)) self.setFileName(i++, name);
    });
}

/// A reader numbers the children of the record from 0, so it has to hold all up to the last one without a file.
u32 childrenToEmbed(const osg::Group& group, const FileNames& names)
{
    u32 count = group.getNumChildren();
    while (count > 0 && count <= names.size() && !names[count - 1].empty()) --count;
    return count;
}

void pagedLodFields(Transfer& io, osg::PagedLOD& self)
{
    nodePart(io, self);
    if (io.since(6)) FIELD(str, DatabasePath);
    if (io.reading() && self.getDatabasePath().empty()) self.setDatabasePath(io.surroundings().folder());
    FIELD(f32, Radius);
    FIELD(u32, NumChildrenThatCannotBeExpired);
    if (io.since(41)) FIELD(bool, DisableExternalChildrenPaging);
    const FileNames names = fileNamesOf(self);
    children(io, self, childrenToEmbed(self, names));
    pagedCenter(io, self);
    CHOICE(RangeMode, self.PIXEL_SIZE_ON_SCREEN);
    rangeList(io, self);
    fileNameList(io, self, names);
    if (!io.since(15)) return;

    const auto priorities = [&](auto get, auto set) {
        for (u32 i = 0, count = io.count(names.size(), sizeof(f32)); i < count; ++i)
            if (float priority = io.writing() ? (self.*get)(i) : 0; io.field<f32>(priority)) (self.*set)(i, priority);
    };
    priorities(&osg::PagedLOD::getPriorityOffset, &osg::PagedLOD::setPriorityOffset);
    priorities(&osg::PagedLOD::getPriorityScale, &osg::PagedLOD::setPriorityScale);
    for (u32 i = 0; i < names.size(); ++i)
        LOST(self.getMinimumExpiryTime(i) != 0 || self.getMinimumExpiryFrames(i) != 0, "a PagedLOD's expiry limits");
}

/// False if the name is taken, by the file being written or by another child.
bool writeProxyChild(Surroundings& around, const osg::Node& child, const std::string& name)
{
    if (!around.fileName.empty() && osgDB::getRealPath(name) == osgDB::getRealPath(around.fileName)) return false;
    const auto [earlier, isNew] = around.nodesWritten.try_emplace(name, &child);
    if (!isNew) return earlier->second == &child;

    osg::ref_ptr<osgDB::Options> options = osgDB::Registry::instance()->getOptions();
    if (around.wantsCompatible())
        options = new osgDB::Options((options ? options->getOptionString() : "") + " Compatible");
    if (!osgDB::writeNodeFile(child, name, options.get())) throw Failure("the file " + name + " cannot be written");
    return true;
}

/// Writes the children that go into files of their own, and renames those. Gives the number that go into the record.
u32 writeProxyFiles(Transfer& io, const osg::ProxyNode& proxy, FileNames& names)
{
    Surroundings& around = io.surroundings();
    if (around.has("inlineExternalReferencesInIVEFile")) return proxy.getNumChildren();
    u32 embedded = childrenToEmbed(proxy, names);
    if (around.has("noWriteExternalReferenceFiles")) return embedded;

    for (u32 i = embedded; i < names.size(); ++i)
    {
        if (names[i].empty()) continue;
        const std::string name = around.has("useOriginalExternalReferences")
                                     ? names[i]
                                     : around.inFolder(osgDB::getStrippedName(names[i]) + ".ive");
        const bool isLoaded = i < proxy.getNumChildren();
        if (!isLoaded && !around.canFind(name))
            io.warn("a ProxyNode names a file that does not exist, as its child is not loaded",
                    ": " + name + io.place());
        if (!isLoaded || writeProxyChild(around, *proxy.getChild(i), name))
            names[i] = name;
        else
            embedded = i + 1;
    }
    return embedded;
}

/// What a child refers to is looked for beside the child's own file, even if the child is in the record.
void readProxyChildren(Transfer& io, osg::ProxyNode& self)
{
    Surroundings& around = io.surroundings();
    if (!around.folder().empty()) self.setDatabasePath(around.folder());
    const u32 embedded = io.count(0, sizeof(u32));
    const u32 count =
        around.has("noLoadExternalReferenceFiles") ? embedded : std::max(embedded, self.getNumFileNames());

    const osg::ref_ptr<osgDB::Options> outer = around.options;
    for (u32 i = 0; i < count; ++i)
    {
        const std::string name = i < self.getNumFileNames() ? self.getFileName(i) : "";
        if (const std::string folder = osgDB::getFilePath(name); !folder.empty())
        {
            const std::string path = osgDB::isAbsolutePath(name) ? folder : around.inFolder(folder);
            around.options = outer->cloneOptions();
            around.options->getDatabasePathList().push_front(path);
        }
        if (i < embedded)
            self.addChild(io.shared<osg::Node>(nullptr));
        else if (const auto child = name.empty() ? nullptr : osgDB::readRefNodeFile(name, around.options.get()))
            self.insertChild(i, child.get());
        around.options = outer;
    }
}

void proxyFields(Transfer& io, osg::ProxyNode& self)
{
    nodePart(io, self);
    FIELD(f32, Radius);
    pagedCenter(io, self);
    if (io.since(45)) CHOICE(LoadingExternalReferenceMode, self.NO_AUTOMATIC_LOADING);
    FileNames names = fileNamesOf(self);
    const u32 embedded = io.writing() ? writeProxyFiles(io, self, names) : 0;
    fileNameList(io, self, names);
    io.reading() ? readProxyChildren(io, self) : void(children(io, self, embedded));
}

} // namespace

void lodFields(Transfer& io, osg::LOD& self)
{
    groupPart(io, self);
    if (io.since(3)) FIELD(f32, Radius);
    auto mode = self.getCenterMode();
    io.choice(mode, self.UNION_OF_BOUNDING_SPHERE_AND_USER_DEFINED);
    if (vec3 center = io.writing() ? vec3(self.getCenter()) : vec3(); io.field<vec3>(center))
    {
        self.setCenter(center);
        self.setCenterMode(mode);
    }
    if (io.since(3)) CHOICE(RangeMode, self.PIXEL_SIZE_ON_SCREEN);
    rangeList(io, self);
}

void addPagedRecords(Records& records)
{
    RECORD(0x11, osg::LOD) { lodFields(io, self); };
    RECORD(0x21, osg::PagedLOD) { pagedLodFields(io, self); };
    RECORD(0x27, osg::ProxyNode) { proxyFields(io, self); };
}

} // namespace ive
