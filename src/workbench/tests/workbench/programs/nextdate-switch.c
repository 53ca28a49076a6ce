#include<stdio.h>
int check(int day,int month)
{
    if((month==4||month==6||month==9||month==11) && day==31) return 1;
    else return 0;
}
int isleap(int year)
{
    if((year%4==0 && year%100!=0) || year%400==0) return 1;
    else return 0;
}
main()
{
    int day,month,year,tomm_day,tomm_month,tomm_year;
    printf("enter the today's date in the form of dd mm yyyy\n");
    scanf("%d/%d/%d",&day,&month,&year);
    tomm_month=month;
    tomm_year=year;
    if(day<1 || day>31 || month<1 || month>12 || year<1812 || year>2012)
    {
        printf("value of day, month or year not in the range\n");
        goto end;
    }
    if(check(day,month) || (month==2 && day>28+isleap(year)))
    {
        printf("Invalid date");
        goto end;
    }
    switch(month)
    {
    case 1: case 3: case 5: case 7: case 8: case 10:
        if(day<31) tomm_day=day+1;
        else { tomm_day=1; tomm_month=month+1; }
        break;
    case 4: case 6: case 9: case 11:
        if(day<30) tomm_day=day+1;
        else { tomm_day=1; tomm_month=month+1; }
        break;
    case 12:
        if(day<31) tomm_day=day+1;
        else { tomm_day=1; tomm_month=1; tomm_year=year+1; }
        break;
    case 2:
        if(day<28+isleap(year)) tomm_day=day+1;
        else { tomm_day=1; tomm_month=3; }
        break;
    }
    printf("next day is : %d %d %d",tomm_day,tomm_month,tomm_year);
end:
    return 0;
}
