<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data: totals as attributes, and the dates of early versions and of a 12-hour clock. -->
<HealthData locale="en_US">
 <Record type="HKQuantityTypeIdentifierBodyMass" source="Scale" unit="lb" startDate="20150402063000-0700" endDate="20150402063000-0700" value="151.2"/>
 <Record type="HKQuantityTypeIdentifierStepCount" sourceName="Phone" unit="count" startDate="2017-08-01 1:05:00 PM -0700" endDate="2017-08-01 1:09:10 PM -0700" value="240"/>
 <Workout workoutActivityType="HKWorkoutActivityTypeWalking" duration="20" durationUnit="min" totalDistance="1.1" totalDistanceUnit="mi" totalEnergyBurned="85" totalEnergyBurnedUnit="Cal" sourceName="Watch" startDate="2017-08-01 17:00:00 -0700" endDate="2017-08-01 17:20:00 -0700"/>
</HealthData>
