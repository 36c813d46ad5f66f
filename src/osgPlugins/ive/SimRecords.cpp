// The records of osgSim.
#include "Parts.h"
#include "osgSim/nodes/Stored.h"

#include <osgSim/Impostor>
#include <osgSim/LightPointNode>
#include <osgSim/ShapeAttribute>
#include <osgSim/VisibilityGroup>

#define LIMITED_FIELDS(Kind)                                                                                           \
    FIELD(vec3, Min##Kind);                                                                                            \
    FIELD(vec3, Max##Kind);                                                                                            \
    FIELD(vec3, Increment##Kind);                                                                                      \
    FIELD(vec3, Current##Kind)

namespace ive
{

namespace
{

void sectorFields(Transfer& io, osgSim::AzimRange& self)
{
    vec3 angles;
    self.getAzimuthRange(angles[0], angles[1], angles[2]);
    if (io.field<vec3>(angles)) self.setAzimuthRange(angles[0], angles[1], angles[2]);
}

void sectorFields(Transfer& io, osgSim::ElevationRange& self)
{
    vec3 angles(self.getMinElevation(), self.getMaxElevation(), self.getFadeAngle());
    if (io.field<vec3>(angles)) self.setElevationRange(angles[0], angles[1], angles[2]);
}

void sectorFields(Transfer& io, osgSim::AzimElevationSector& self)
{
    sectorFields(io, static_cast<osgSim::ElevationRange&>(self));
    sectorFields(io, static_cast<osgSim::AzimRange&>(self));
}

void sectorFields(Transfer& io, osgSim::ConeSector& self)
{
    FIELD(vec3, Axis);
    osg::Vec2f angles(self.getAngle(), self.getFadeAngle());
    if (io.field<osg::Vec2f>(angles)) self.setAngle(angles[0], angles[1]);
}

void sectorFields(Transfer& io, osgSim::DirectionalSector& self)
{
    FIELD(vec3, Direction);
    FIELD(f32, HorizLobeAngle);
    FIELD(f32, VertLobeAngle);
    FIELD(f32, LobeRollAngle);
    FIELD(f32, FadeAngle);
}

/// A set flag and the record, if the sector that is being written or read is a T. When reading the flag has been taken.
template<class T> bool sectorOfClass(Transfer& io, u32 tag, osg::ref_ptr<osgSim::Sector>& sector)
{
    if (io.reading() && io.peekTag() == tag) sector = new T;
    T* self = dynamic_cast<T*>(sector.get());
    if (!self) return false;
    if (io.writing()) io.flag(true);
    io.tag(tag);
    sectorFields(io, *self);
    return true;
}

void optionalSector(Transfer& io, const osgSim::LightPointNode& self, osg::ref_ptr<osgSim::Sector>& sector)
{
    if (io.reading() && !io.flag()) return;
    if (sectorOfClass<osgSim::AzimElevationSector>(io, 0x00100002, sector) ||
        sectorOfClass<osgSim::ElevationSector>(io, 0x00100003, sector) ||
        sectorOfClass<osgSim::AzimSector>(io, 0x00100004, sector) ||
        sectorOfClass<osgSim::ConeSector>(io, 0x00100005, sector) ||
        sectorOfClass<osgSim::DirectionalSector>(io, 0x0010000A, sector))
        return;
    if (io.reading()) io.refuseTag(io.value<u32>());
    LOST(sector.valid(), "a sector of an application's own class");
    io.flag(false);
}

void blinkFields(Transfer& io, osgSim::BlinkSequence& self)
{
    io.tag(0x00100001);
    objectPart(io, self);
    for (u32 i = 0, count = io.count(self.getNumPulses(), sizeof(f64) + sizeof(vec4)); i < count; ++i)
    {
        f64 length = 0;
        vec4 color;
        self.getPulse(i, length, color);
        io.field<f64>(length);
        if (io.field<vec4>(color)) self.addPulse(length, color);
    }
    FIELD(f64, PhaseShift);
    f64 baseTime = self.getSequenceGroup() ? self.getSequenceGroup()->getBaseTime() : 0;
    if (io.field<f64>(baseTime) && baseTime != 0) self.setSequenceGroup(new osgSim::SequenceGroup(baseTime));
}

void lightPoint(Transfer& io, osgSim::LightPointNode& self, osgSim::LightPoint point)
{
    io.tag(0x00100006);
    io.field<bool>(point._on);
    io.field<vec3>(point._position);
    io.field<vec4>(point._color);
    io.field<f32>(point._intensity);
    io.field<f32>(point._radius);
    optionalSector(io, self, point._sector);
    if (io.flag(point._blinkSequence.valid()))
    {
        if (io.reading()) point._blinkSequence = new osgSim::BlinkSequence;
        blinkFields(io, *point._blinkSequence);
    }
    io.choice(point._blendingMode, point.BLENDED);
    if (io.reading()) self.addLightPoint(point);
}

void lightPointFields(Transfer& io, osgSim::LightPointNode& self)
{
    FIELD(f32, MinPixelSize);
    FIELD(f32, MaxPixelSize);
    FIELD(f32, MaxVisibleDistance2);
    if (io.since(24)) FIELD(bool, PointSprite);
    io.list(self.getLightPointList(), [&](const osgSim::LightPoint& point) { lightPoint(io, self, point); });
    LOST(self.getLightPointSystem(), "a LightPointSystem");
}

void jointFields(Transfer& io, osgSim::DOFTransform& self)
{
    LOST(osgSim::stored::hasOwnInversePut(self), "an inverse put matrix of its own");
    if (osg::Matrixd put = self.getPutMatrix(); io.field<osg::Matrixd>(put))
        osgSim::stored::setPutAndInverse(self, put);
    LIMITED_FIELDS(HPR);
    LIMITED_FIELDS(Translate);
    LIMITED_FIELDS(Scale);
    if (auto order = self.getHPRMultOrder(); io.since(11) && io.choice<u8>(order, self.RHP))
        self.setHPRMultOrder(order);
    FIELD(u32, LimitationFlags);
    FIELD(bool, AnimationOn);
}

void switchSets(Transfer& io, osgSim::MultiSwitch& self)
{
    FIELD(bool, NewChildDefaultValue);
    FIELD(u32, ActiveSwitchSet);
    const u32 sets = io.count(self.getSwitchSetList().size(), self.getNumChildren());
    if (sets > osgSim::stored::maxSwitchSets) throw Failure(std::to_string(sets) + " switch sets are too many");
    for (u32 set = 0; set < sets; ++set)
    {
        std::vector<bool> values(self.getNumChildren());
        for (u32 child = 0; child < values.size(); ++child) values[child] = io.flag(self.getValue(set, child));
        if (io.reading()) self.setValueList(set, values);
    }
    LOST(osgSim::stored::hasSetNames(self), "the names of switch sets");
}

/// The record must hold a volume, so an empty node stands for none.
void visibilityVolume(Transfer& io, osgSim::VisibilityGroup& self)
{
    static const osg::ref_ptr<osg::Node> none = new osg::Node;
    osg::Node* read = io.shared(io.canWrite(self.getVisibilityVolume()) ? self.getVisibilityVolume() : none.get());
    if (read) self.setVisibilityVolume(read);
}

void shapeAttribute(Transfer& io, osgSim::ShapeAttributeList& list, osgSim::ShapeAttribute field)
{
    field.setName(io.text(field.getName()));
    const i32 type = io.value<i32>(field.getType());
    if (type == field.INTEGER) field.setValue(io.value<i32>(field.getInt()));
    if (type == field.DOUBLE) field.setValue(io.value<f64>(field.getDouble()));
    if (const char* text = field.getString(); type == field.STRING)
        field.setValue(io.flag(text != nullptr) ? io.text(text ? text : "").c_str() : nullptr);
    if (io.reading()) list.push_back(field);
}

} // namespace

void addSimRecords(Records& records)
{
    RECORD(0x22, osgSim::DOFTransform)
    {
        transformPart(io, self);
        jointFields(io, self);
    };
    RECORD(0x18, osgSim::Impostor)
    {
        io.tag(0x11);
        lodFields(io, self);
        FIELD(f32, ImpostorThreshold);
    };
    RECORD(0x00100008, osgSim::MultiSwitch)
    {
        groupPart(io, self);
        switchSets(io, self);
    };
    RECORD(0x00100009, osgSim::VisibilityGroup)
    {
        groupPart(io, self);
        visibilityVolume(io, self);
        FIELD(u32, VolumeIntersectionMask);
        FIELD(f32, SegmentLength);
    };
    RECORD(0x00100007, osgSim::LightPointNode)
    {
        nodePart(io, self);
        lightPointFields(io, self);
    };
}

bool isShapeAttributeList(const osg::Object* object)
{
    return dynamic_cast<const osgSim::ShapeAttributeList*>(object) != nullptr;
}

osg::ref_ptr<osg::Object> shapeAttributes(Transfer& io, const osg::Object* stored)
{
    const osg::ref_ptr<osgSim::ShapeAttributeList> read = new osgSim::ShapeAttributeList;
    io.tag(shapeAttributesTag);
    io.list(stored ? static_cast<const osgSim::ShapeAttributeList&>(*stored) : *read,
            [&](const osgSim::ShapeAttribute& field) { shapeAttribute(io, *read, field); });
    return io.reading() ? read : nullptr;
}

} // namespace ive
