#include <stdio.h>
int main()
{
    float per;
    char grade;
    printf("Enter the percentage: ");
    scanf("%f", &per);
    if (per >= 90) grade = 'A';
    else if (per >= 80 && per < 90) grade = 'B';
    else if (per >= 60) grade = 'C';
    else grade = 'E';
    switch (grade) {
        case 'A': printf("\nEXCELLENT"); break;
        case 'B': printf("\nVery Good"); break;
        case 'C': printf("\nGood"); break;
        default: printf("\nFail");
    }
    printf("\tThe percentage = %.2f and grade is %c ", per, grade);
    return 0;
}
