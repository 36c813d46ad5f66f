#include <osgSim/ObjectRecordData>

namespace osgSim
{
const unsigned int ObjectRecordData::DONT_DISPLAY_IN_DAYLIGHT, ObjectRecordData::DONT_DISPLAY_AT_DUSK,
    ObjectRecordData::DONT_DISPLAY_AT_NIGHT, ObjectRecordData::DONT_ILLUMINATE, ObjectRecordData::FLAT_SHADED,
    ObjectRecordData::GROUPS_SHADOW_OBJECT;

ObjectRecordData::ObjectRecordData(const ObjectRecordData& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _flags(other._flags), _relativePriority(other._relativePriority),
      _transparency(other._transparency), _effectID1(other._effectID1), _effectID2(other._effectID2),
      _significance(other._significance)
{}
} // namespace osgSim
