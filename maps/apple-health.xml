<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE HealthData [
<!-- Invented data. -->
<!ELEMENT HealthData ANY>
<!ATTLIST HealthData locale CDATA #REQUIRED>
]>
<HealthData locale="en_GB">
 <ExportDate value="2026-03-09 20:14:02 +0100"/>
 <Me HKCharacteristicTypeIdentifierDateOfBirth="1984-05-17" HKCharacteristicTypeIdentifierBiologicalSex="HKBiologicalSexFemale"/>
 <Record type="HKQuantityTypeIdentifierStepCount" sourceName="Noor’s iPhone" sourceVersion="18.3" device="&lt;&lt;HKDevice: 0x3012a8f00&gt;, name:iPhone, manufacturer:Apple Inc., model:iPhone, hardware:iPhone15,4, software:18.3&gt;" unit="count" creationDate="2026-03-02 08:21:40 +0100" startDate="2026-03-02 08:10:37 +0100" endDate="2026-03-02 08:19:55 +0100" value="812"/>
 <Record type="HKQuantityTypeIdentifierHeartRate" sourceName="Noor’s Watch" sourceVersion="11.3" unit="count/min" creationDate="2026-03-02 08:15:03 +0100" startDate="2026-03-02 08:14:58 +0100" endDate="2026-03-02 08:14:58 +0100" value="94.5">
  <MetadataEntry key="HKMetadataKeyHeartRateMotionContext" value="2"/>
 </Record>
 <Record type="HKQuantityTypeIdentifierHeartRateVariabilitySDNN" sourceName="Noor’s Watch" unit="ms" startDate="2026-03-02 03:00:00 +0100" endDate="2026-03-02 03:01:00 +0100" value="41.207">
  <HeartRateVariabilityMetadataList>
   <InstantaneousBeatsPerMinute bpm="55" time="03:00:01,20"/>
   <InstantaneousBeatsPerMinute bpm="57" time="03:00:02,25"/>
  </HeartRateVariabilityMetadataList>
 </Record>
 <Record type="HKCategoryTypeIdentifierSleepAnalysis" sourceName="Noor’s Watch" startDate="2026-03-01 23:40:00 +0100" endDate="2026-03-02 01:05:30 +0100" value="HKCategoryValueSleepAnalysisAsleepCore">
  <MetadataEntry key="HKTimeZone" value="Europe/Amsterdam"/>
  <MetadataEntry key="HKWasUserEntered" value="0"/>
 </Record>
 <Record type="HKCategoryTypeIdentifierMindfulSession" sourceName="Breathe" startDate="2026-03-02 12:00:00 +0100" endDate="2026-03-02 12:03:00 +0100"/>
 <Record type="HKQuantityTypeIdentifierDistanceWalkingRunning" sourceName="Noor’s Watch" unit="km" startDate="2026-03-02 09:00:00 +0100" endDate="2026-03-02 09:00:03 +0100" value="7.25e-05"/>
 <Record type="HKQuantityTypeIdentifierBloodPressureSystolic" sourceName="Cuff" unit="mmHg" startDate="2026-03-03 07:30:00 +0100" endDate="2026-03-03 07:30:00 +0100" value="121"/>
 <Record type="HKQuantityTypeIdentifierBloodPressureDiastolic" sourceName="Cuff" unit="mmHg" startDate="2026-03-03 07:30:00 +0100" endDate="2026-03-03 07:30:00 +0100" value="79"/>
 <Correlation type="HKCorrelationTypeIdentifierBloodPressure" sourceName="Cuff" startDate="2026-03-03 07:30:00 +0100" endDate="2026-03-03 07:30:00 +0100">
  <Record type="HKQuantityTypeIdentifierBloodPressureDiastolic" sourceName="Cuff" unit="mmHg" startDate="2026-03-03 07:30:00 +0100" endDate="2026-03-03 07:30:00 +0100" value="79"/>
  <Record type="HKQuantityTypeIdentifierBloodPressureSystolic" sourceName="Cuff" unit="mmHg" startDate="2026-03-03 07:30:00 +0100" endDate="2026-03-03 07:30:00 +0100" value="121"/>
 </Correlation>
 <Workout workoutActivityType="HKWorkoutActivityTypeRunning" duration="31.25" durationUnit="min" sourceName="Noor’s Watch" startDate="2026-03-04 18:00:00 +0100" endDate="2026-03-04 18:31:15 +0100">
  <MetadataEntry key="HKIndoorWorkout" value="0"/>
  <WorkoutEvent type="HKWorkoutEventTypeSegment" date="2026-03-04 18:00:00 +0100" duration="6.1" durationUnit="min"/>
  <WorkoutStatistics type="HKQuantityTypeIdentifierDistanceWalkingRunning" startDate="2026-03-04 18:00:00 +0100" endDate="2026-03-04 18:31:15 +0100" sum="5.104" unit="km"/>
  <WorkoutStatistics type="HKQuantityTypeIdentifierActiveEnergyBurned" startDate="2026-03-04 18:00:00 +0100" endDate="2026-03-04 18:31:15 +0100" sum="322.8" unit="kcal"/>
  <WorkoutStatistics type="HKQuantityTypeIdentifierHeartRate" startDate="2026-03-04 18:00:00 +0100" endDate="2026-03-04 18:31:15 +0100" average="151.3" minimum="98" maximum="176" unit="count/min"/>
  <WorkoutRoute sourceName="Noor’s Watch" startDate="2026-03-04 18:00:00 +0100" endDate="2026-03-04 18:31:15 +0100">
   <FileReference path="/workout-routes/route_2026-03-04_6.31pm.gpx"/>
  </WorkoutRoute>
  <MetadataEntry key="HKIndoorWorkout" value="0"/>
 </Workout>
 <Workout workoutActivityType="HKWorkoutActivityTypeSwimBikeRun" duration="80" durationUnit="min" sourceName="Noor’s Watch" startDate="2026-03-07 09:00:00 +0100" endDate="2026-03-07 10:20:00 +0100">
  <WorkoutActivity uuid="0A6F" startDate="2026-03-07 09:00:00 +0100">
   <WorkoutStatistics type="HKQuantityTypeIdentifierDistanceSwimming" startDate="2026-03-07 09:00:00 +0100" endDate="2026-03-07 09:20:00 +0100" sum="750" unit="m"/>
  </WorkoutActivity>
  <WorkoutStatistics type="HKQuantityTypeIdentifierDistanceSwimming" startDate="2026-03-07 09:00:00 +0100" endDate="2026-03-07 10:20:00 +0100" sum="750" unit="m"/>
  <WorkoutStatistics type="HKQuantityTypeIdentifierDistanceCycling" startDate="2026-03-07 09:00:00 +0100" endDate="2026-03-07 10:20:00 +0100" sum="20" unit="km"/>
 </Workout>
 <ActivitySummary dateComponents="2026-03-04" activeEnergyBurned="611.4" activeEnergyBurnedGoal="520" activeEnergyBurnedUnit="kcal" appleMoveTime="0" appleMoveTimeGoal="0" appleExerciseTime="44" appleExerciseTimeGoal="30" appleStandHours="11" appleStandHoursGoal="12"/>
</HealthData>
