#include "Records.h"

namespace ive
{

Records::Records()
{
    addNodeRecords(*this);
    addPagedRecords(*this);
    addDrawableRecords(*this);
    addEffectRecords(*this);
    addShapeRecords(*this);
    addStateRecords(*this);
    addAttributeRecords(*this);
    addTextureRecords(*this);
    addCompositionRecords(*this);
    addTextRecords(*this);
    addSimRecords(*this);
    addTerrainRecords(*this);
    addVolumeRecords(*this);
}

const Records& Records::all()
{
    static const Records records;
    return records;
}

} // namespace ive
